package dev.weft.tests.launcher;

import static dev.weft.tests.Command.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell scripts, in an unbuilt copy of the checkout whose Maven copies in the real jars. */
@Light
class ScriptsTest {
  private static final String COPY =
      """
      mkdir "$0" && cp -R bin dev libexec pom.xml "$0" || exit 1
      for module in weft-*; do
        mkdir -p "$0/$module/src/main" && touch "$0/$module/pom.xml" "$0/$module/src/main/A.java"
      done
      cat >"$0/mvnw" <<'END' && chmod +x "$0/mvnw"
      #!/bin/sh
      echo build >>builds; echo noise; cat
      [ ! -e broken ] || exit 1
      for module in weft-*; do
        mkdir -p $module/target && find "$REAL/$module/target" -maxdepth 1 -name $module.jar -exec cp {} $module/target ";"
      done
      cp -R "$REAL/weft-cli/target/lib" weft-cli/target
      END
      """;

  @TempDir Path directory;
  private Path copy;

  @BeforeEach
  void copyCheckout() {
    copy = directory.resolve("a 'copy'");
    Command.of("sh", "-c", COPY, copy).run().expect(0);
  }

  private Command run(Path command, Object... arguments) {
    return Command.of(command, List.of(arguments))
        .in(directory)
        .unset("WEFT_JOB_NO_BUILD")
        .env("WEFT_JOB_NO_CACHE", 1)
        .env("REAL", HOME);
  }

  private Command cat() {
    return run(copy.resolve("bin/weft"), "run", "-n", 1, "cat").stdin("input");
  }

  @Test
  void buildsWhenJarsAreMissingOrStaleAndOnlyThen() throws IOException {
    Result first = cat().run().expect(0);
    assertThat(first.stdout()).isEqualTo("input");
    assertThat(first.stderr()).startsWith("weft: building ").hasLineCount(1);
    assertThat(cat().run().expect(0).stderr()).isEmpty();

    Files.setLastModifiedTime(
        copy.resolve("weft-mpi/src/main/A.java"), FileTime.from(Instant.now()));
    assertThat(cat().env("WEFT_JOB_NO_BUILD", 1).run().expect(0).stderr()).isEmpty();
    assertThat(cat().run().expect(0).stderr()).startsWith("weft: building ");
  }

  @Test
  void commandsThatStartTogetherBuildOnce() {
    Command version = run(copy.resolve("bin/weft"), "--version");
    try (Running one = version.start();
        Running two = version.start()) {
      assertThat(one.await().expect(0).stdout()).isEqualTo(two.await().expect(0).stdout());
    }
    assertThat(copy.resolve("builds")).hasContent("build");
  }

  @Test
  void aFailedBuildShowsItsLogAndIsTriedAgain() throws IOException {
    Path broken = Files.createFile(copy.resolve("broken"));
    Result result = cat().run().expect(1);
    assertThat(result.stderr()).endsWith("noise\nweft: the build failed\n");
    assertThat(result.stdout()).isEmpty();
    Files.delete(broken);
    cat().run().expect(0);
  }

  @Test
  void worksThroughAChainOfSymlinks() throws IOException {
    Files.createSymbolicLink(directory.resolve("near"), Path.of("a 'copy'/bin/mpirun"));
    Path link = Files.createSymbolicLink(directory.resolve("far"), Path.of("near"));
    assertThat(run(link, "-np", 2, "echo", "x").run().expect(0).lines()).containsExactly("x", "x");
  }

  @Test
  void passesOverAJdkThatIsTooOld() throws IOException {
    Path old = directory.resolve("old");
    Files.createDirectories(old.resolve("bin"));
    Files.writeString(old.resolve("release"), "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"17.0.2\"\n");
    Files.copy(Path.of("/bin/false"), old.resolve("bin/java"));
    Files.copy(Path.of("/bin/false"), old.resolve("bin/javac"));
    String path = old + "/bin:" + System.getProperty("java.home") + "/bin:/usr/bin:/bin";
    assertThat(cat().env("JAVA_HOME", old).env("PATH", path).run().expect(0).stdout())
        .isEqualTo("input");
  }

  @Test
  void saysInOneLineWhichJdkToInstall() throws IOException {
    Path script = copy.resolve("libexec/jdk.sh");
    Files.writeString(script, Files.readString(script).replace("oldest_jdk=25", "oldest_jdk=999"));
    for (String command : new String[] {"bin/weft", "dev/test"}) {
      assertThat(run(copy.resolve(command)).run().expect(1).stderr())
          .startsWith("weft: install JDK 999 or later")
          .hasLineCount(1);
    }
  }
}
