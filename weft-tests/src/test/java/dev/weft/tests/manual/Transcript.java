package dev.weft.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A command in a {@code console} block, and the lines that the page says it prints. */
record Transcript(String command, List<String> output) {
  private static final String OMISSION = "...";

  static List<Transcript> of(Page page) {
    return page.blocks("console").stream()
        .flatMap(block -> Stream.of(block.split("(?m)^\\$ ")).skip(1))
        .map(text -> text.lines().toList())
        .map(lines -> new Transcript(lines.getFirst(), lines.subList(1, lines.size())))
        .toList();
  }

  /** Runs the command in a shell, with Weft's commands on the path. Ranks print in any order. */
  void replayIn(Path directory) {
    Result result =
        Command.of("sh", "-c", "exec 2>&1; " + command)
            .in(directory)
            .env("PATH", Command.HOME.resolve("bin") + ":" + System.getenv("PATH"))
            .run();
    if (output.contains(OMISSION)) {
      assertThat(result.lines())
          .containsAll(output.stream().filter(line -> !line.equals(OMISSION)).toList());
    } else {
      assertThat(result.lines()).containsExactlyInAnyOrderElementsOf(output);
    }
    if (output.stream().noneMatch(line -> line.startsWith("weft: "))) {
      result.expect(0);
    }
  }
}
