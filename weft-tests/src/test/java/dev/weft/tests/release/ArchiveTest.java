package dev.weft.tests.release;

import static dev.weft.tests.Command.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.manual.Page;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An archive of the jars under test, unpacked read-only on an awkward path. */
@TwoAtATime
class ArchiveTest {
  @TempDir static Path directory;
  private static Path root;
  private static String version;

  @BeforeAll
  static void unpack() throws IOException {
    String archive = Command.of("dev/pack", directory).run().expect(0).stdout().strip();
    version = archive.replaceAll(".*/weft-(.*)\\.tar\\.gz", "$1");
    Path place = Files.createDirectory(directory.resolve("it's a $place"));
    Command.of("tar", "-xzf", archive, "-C", place).run().expect(0);
    Command.of("chmod", "-R", "a-w", place).run().expect(0);
    root = place.resolve("weft-" + version);
    Files.createSymbolicLink(directory.resolve("current"), root);
    Files.createSymbolicLink(directory.resolve("weft"), Path.of("current/bin/weft"));
  }

  /** Root can write to anything, so the permissions alone would not show it. */
  @AfterAll
  static void nothingWasWrittenToIt() {
    Result changed = Command.of("find", root, "-cnewer", directory.resolve("weft")).run();
    Command.of("chmod", "-R", "u+w", root.getParent()).run().expect(0);
    assertThat(changed.expect(0).lines()).isEmpty();
  }

  private static Command asUser(Object... words) {
    return Command.of(words)
        .in(directory)
        .unset("WEFT_JOB_NO_BUILD")
        .env("WEFT_JOB_NO_CACHE", 1)
        .env("WEFT_JOB_LAUNCHER_OPTION", "")
        .env("XDG_CACHE_HOME", directory.resolve("cache"));
  }

  @Test
  void runsAnExampleThroughLinks() {
    Result result = asUser("./weft", "run", "-n", 2, "current/examples/Ring.java").run().expect(0);
    assertThat(result.lines()).containsExactly("the token came back as 1");
    assertThat(result.stderr()).isEmpty();
    assertThat(asUser("./weft", "classpath").run().expect(0).stdout().strip().split(":"))
        .allMatch(jar -> jar.startsWith(root + "/lib/"));
  }

  @Test
  void bashCompletesCommandsAndFlags() {
    String script =
        """
        . current/share/bash-completion/completions/weft
        tab() {
          COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=()
          _weft_complete "$1" "${!#}"
          echo "${COMPREPLY[*]}"
        }
        tab ./weft c; tab ./weft run --ho; tab current/bin/mpirun -n; tab ./weft run Ri
        """;
    assertThat(asUser("bash", "-c", script).run().expect(0).lines())
        .containsExactly("check classpath", "--host --hostfile", "-n -np", "");
  }

  @Test
  void aMavenProjectBuildsOnItsJars() throws IOException {
    Path target = buildConsumer().resolve("target");
    String jar = "weft-mpi-" + version + ".jar";
    assertThat(target.resolve("dependency").toFile().list())
        .as("what a program depends on")
        .hasSize(4)
        .allMatch(name -> name.startsWith("weft-"));

    assertRuns(
        target,
        "--enable-native-access=ALL-UNNAMED -cp 'app-1.jar:dependency/*' app.Main",
        "null " + jar);
    assertRuns(
        target,
        "--enable-native-access=dev.weft.fabric -p app-1.jar:dependency -m app/app.Main",
        "dev.weft.mpi " + jar);
    assertRuns(target, "-jar fat.jar", "null fat.jar");
    try (FileSystem fat = FileSystems.newFileSystem(target.resolve("fat.jar"))) {
      assertThat(
              Files.readString(fat.getPath("META-INF/services/dev.weft.fabric.provider.Provider")))
          .contains("OfiProvider", "UcxProvider");
    }
  }

  /** Installs the jars in a scratch repository. Only the plugins come from the usual one. */
  private static Path buildConsumer() throws IOException {
    Path repository = Files.createDirectory(directory.resolve("repository"));
    Path project = directory.resolve("consumer");
    Command.of("cp", "-R", "--no-preserve=mode", root.resolve("maven/dev"), repository)
        .run()
        .expect(0);
    Command.of("cp", "-R", "weft-tests/src/test/resources/consumer", project).run().expect(0);
    Path pom = project.resolve("pom.xml");
    String dependencies = Page.at("docs/install.md").blocks("xml").getFirst();
    assertThat(dependencies).contains("<version>" + version + "</version>");
    Files.writeString(pom, Files.readString(pom).replaceFirst("<!-- DEPENDENCIES.*", dependencies));
    Command.of(
            HOME.resolve("dev/mvn"),
            List.of("--batch-mode", "--offline", "--file", pom, "-Pnetworks"),
            "-Dmaven.repo.local=" + repository,
            "-Dmaven.repo.local.tail=" + System.getProperty("weft-test.repository"),
            List.of("compiler:compile", "jar:jar", "dependency:copy-dependencies", "shade:shade"))
        .env("MAVEN_OPTS", Job.QUICK_START)
        .timeout(Duration.ofSeconds(100))
        .run()
        .expect(0);
    return project;
  }

  /** Starts java from a shell, since the launcher would put its own jars first. */
  private static void assertRuns(Path target, String options, String moduleAndJar) {
    Result result =
        asUser(root.resolve("bin/weft"), "run", "-n", 2, "sh", "-c", "exec java " + options)
            .in(target)
            .run()
            .expect(0);
    assertThat(result.lines()).containsExactly("3 " + moduleAndJar, "3 " + moduleAndJar);
    assertThat(result.stderr()).isEmpty();
  }
}
