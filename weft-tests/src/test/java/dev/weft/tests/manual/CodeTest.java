package dev.weft.tests.manual;

import static dev.weft.tests.Command.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs the code in the manual, by the rules in {@code docs/contributing.md}. */
@TwoAtATime
class CodeTest {
  /** The first line of a frame that needs other flags of {@code weft run}. */
  private static final Pattern FLAGS = Pattern.compile("// flags: (.*)");

  /** The first line of a frame that is no job. */
  private static final String NO_LAUNCHER = "// no launcher";

  static List<Page> pagesWithCode() throws IOException {
    return Page.all().stream()
        .filter(page -> !page.blocks("java").isEmpty() || !page.blocks("console").isEmpty())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pagesWithCode")
  void works(Page page, @TempDir Path directory) throws IOException {
    List<Transcript> transcripts = Transcript.of(page);
    for (Listing listing : Listing.of(page)) {
      if (transcripts.stream()
          .anyMatch(it -> it.command().contains(listing.className() + ".java"))) {
        listing.writeIn(directory);
      } else {
        compileAndRun(page, listing, Files.createTempDirectory(directory, "listing"));
      }
    }
    Command.of("cp", "-R", "examples", directory).run().expect(0);
    Path bin = Files.createSymbolicLink(directory.resolve("bin"), HOME.resolve("bin"));
    transcripts.forEach(transcript -> transcript.replayIn(directory));
    Files.delete(bin); // JUnit warns of a link that leads out of the directory.
  }

  /** Compiles in this JVM, whose compiler is warm. */
  private static void compileAndRun(Page page, Listing listing, Path directory) throws IOException {
    String dialect = page.name().equals("mpj") ? "weft-mpj" : "weft-openmpi";
    String tests = System.getProperty("java.class.path");
    String classPath = HOME.resolve(dialect + "/target/" + dialect + ".jar") + ":" + tests;
    StringWriter errors = new StringWriter();
    PrintWriter writer = new PrintWriter(errors);
    String source = listing.writeIn(directory).toString();
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(writer, writer, "-proc:none", "-cp", classPath, source);
    assertThat(status).as("%s", errors).isZero();

    List<String> program =
        List.of(Job.QUICK_START, "-ea", "-cp", directory + ":" + tests, listing.className());
    launch(listing.source(), program).in(directory).run().expect(0);
  }

  private static Command launch(String source, List<String> program) {
    if (source.startsWith(NO_LAUNCHER)) {
      Path java = Path.of(System.getProperty("java.home"), "bin", "java");
      return Command.of(java, "--enable-native-access=ALL-UNNAMED", program);
    }
    Matcher flags = FLAGS.matcher(source);
    String words = flags.lookingAt() ? flags.group(1) : "-n 4";
    return Command.weft("run", List.of(words.split(" ")), program);
  }
}
