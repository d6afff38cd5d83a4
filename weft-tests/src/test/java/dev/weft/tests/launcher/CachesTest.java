package dev.weft.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Session;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The AOT caches of an installation in which the tests may change the jars. */
public class CachesTest {
  private static final String INSTALL =
      """
      mkdir -p "$0/lib" && cp -R bin libexec "$0" && echo 1 >"$0/lib/build-id" || exit 1
      weft_home=$PWD && . libexec/build.sh && weft_find_jars && IFS=: && cp $weft_class_path "$0/lib"
      """;

  @TempDir static Path directory;
  private static Path home;
  private static Path place;

  /** Prints the caches that the launcher and this rank have mapped. */
  public static final class Mapped {
    public static void main(String[] args) throws IOException {
      Session.open().close();
      System.out.println(of(System.getenv("WEFT_JOB_LAUNCHER_PID")) + " " + of("self"));
      // To be given one and reject it is worse than to have none.
      boolean given =
          ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains(".aot");
      System.exit(given && of("self").equals("none") ? 1 : 0);
    }

    private static String of(String process) throws IOException {
      return Files.readAllLines(Path.of("/proc", process, "maps")).stream()
          .filter(line -> line.endsWith(".aot"))
          .map(line -> line.replaceAll(".*/|\\.aot", ""))
          .findFirst()
          .orElse("none");
    }
  }

  /** Two commands end at about the same time, and each finds that caches are due. */
  @BeforeAll
  @Timeout(300)
  static void theFirstCommandsHaveThemMade() throws IOException, InterruptedException {
    home = directory.resolve("an 'installation'");
    place = directory.resolve("a 'cache'");
    Command.of("sh", "-c", INSTALL, home).run().expect(0);
    Command first = job().unset("WEFT_JOB_NO_BUILD").env("WEFT_STALL_SECONDS", 7);
    try (Running one = first.start();
        Running two = first.start()) {
      assertThat(List.of(one.await().expect(0), two.await().expect(0)))
          .allMatch(it -> it.stdout().equals("none none\n") && it.stderr().isEmpty());
    }
    // The lock is taken before this directory is made, and held to the end.
    while (!Files.exists(place.resolve("weft/aot-1/work"))) {
      Thread.sleep(20);
    }
    Command.of("flock", place.resolve("weft/aot-1/lock"), "true")
        .timeout(Duration.ofMinutes(4))
        .run()
        .expect(0);
    assertThat(place.resolve("weft/aot-1").toFile().list()).hasSize(2).contains("lock");
    Command.of("cp", "-a", place, directory.resolve("sound")).run().expect(0);
  }

  private static Command weft(Object... arguments) {
    return Command.of(home.resolve("bin/weft"), List.of(arguments)).env("XDG_CACHE_HOME", place);
  }

  private static Command job(String... options) {
    List<String> words = new ArrayList<>(List.of("run", "-n", "1"));
    words.addAll(List.of(options));
    words.addAll(List.of("-cp", Job.CLASS_PATH, Mapped.class.getName()));
    return weft(words.toArray());
  }

  private static String mapped(Command job) {
    Result result = job.run().expect(0);
    assertThat(result.stderr().lines()).allMatch(line -> line.startsWith("Picked up JAVA_TOOL"));
    return result.stdout().strip();
  }

  private static void shell(String script) {
    Command.of("sh", "-ec", script, place, home).in(directory).run().expect(0);
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx1g, rank",
    "-Xmx31g, rank",
    "-Xmx32g, wide-rank",
    "-Xms16m -Xmx16m -XX:+UseSerialGC, rank",
    "-Xms2m -XX:+UseSerialGC, none",
    "-XX:+UseZGC, none",
    "--add-opens java.base/java.lang=ALL-UNNAMED, none"
  })
  void aRankGetsTheCacheThatFitsItsOptions(String options, String cache) {
    assertThat(mapped(job(options.split(" ")))).isEqualTo("launcher " + cache);
  }

  @Test
  void optionsInTheEnvironmentCountToo() {
    assertThat(mapped(job().env("JAVA_TOOL_OPTIONS", "-XX:+UseZGC"))).isEqualTo("launcher none");
  }

  @Test
  void aSourceFileGetsTheCompilersCache() throws IOException {
    String text =
        "void main() throws Exception { %s.main(null); }"
            .formatted(Mapped.class.getCanonicalName());
    Path source = Files.writeString(directory.resolve("App.java"), text);
    assertThat(mapped(weft("run", "-n", 1, "-Xmx1g", "-cp", Job.CLASS_PATH, source)))
        .isEqualTo("compiler rank");
  }

  @Test
  void theyCanBeTurnedOff() {
    assertThat(mapped(job().env("WEFT_JOB_NO_CACHE", 1))).isEqualTo("none none");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd if=/dev/zero of=rank.aot bs=1M seek=2 count=4 conv=notrunc",
        "rm launcher.aot"
      })
  void damagedOnesAreNotUsed(String damage) {
    shell("cd \"$0\"/weft/aot-1/[0-9]*; " + damage);
    try {
      assertThat(mapped(job())).isEqualTo("none none");
    } finally {
      shell("cp -a sound/. \"$0\"");
    }
  }

  @Test
  void thoseOfOtherJarsAreNotUsed() {
    shell("touch -r \"$1/lib/weft-mpi.jar\" then; touch -t 200101010000 \"$1/lib/weft-mpi.jar\"");
    try {
      assertThat(mapped(job())).isEqualTo("none none");
    } finally {
      shell("touch -r then \"$1/lib/weft-mpi.jar\"");
    }
  }

  @Test
  void aPlaceThatCannotBeWrittenIsNoTrouble() throws IOException {
    Path nowhere = Files.createFile(directory.resolve("file")).resolve("cache");
    assertThat(mapped(job().unset("WEFT_JOB_NO_BUILD").env("XDG_CACHE_HOME", nowhere)))
        .isEqualTo("none none");
    Command rehearse = Command.of(home.resolve("libexec/rehearse.sh"));
    assertThat(rehearse.env("XDG_CACHE_HOME", nowhere).run().expect(1).stderr())
        .endsWith("aot-1 is not yours to write\n");
  }
}
