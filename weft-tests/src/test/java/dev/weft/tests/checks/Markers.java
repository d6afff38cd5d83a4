package dev.weft.tests.checks;

import dev.weft.tests.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the lines of test programs by the comments at their ends. */
final class Markers {
  private static final Pattern MARKER = Pattern.compile("\\{(\\w+)}");

  private Markers() {}

  /** Replaces each {@code {a}} by the place of the first line of a method that ends in "// a". */
  static String fill(String text, Class<?> type, String method) {
    String file = type.getSimpleName() + ".java";
    List<String> lines = read(file);
    int start = indexOf(lines, 0, line -> line.contains("void " + method + "("));
    return MARKER
        .matcher(text)
        .replaceAll(
            marker ->
                file
                    + ":"
                    + (indexOf(lines, start, it -> it.endsWith("// " + marker.group(1))) + 1));
  }

  private static int indexOf(List<String> lines, int from, Predicate<String> test) {
    return IntStream.range(from, lines.size())
        .filter(index -> test.test(lines.get(index)))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> read(String file) {
    try {
      return Files.readAllLines(
          Command.HOME.resolve("weft-tests/src/test/java/dev/weft/tests/checks").resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
