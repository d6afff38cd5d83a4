package dev.weft.cli.command;

import dev.weft.cli.program.JavaOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** MPJ Express takes its flags from anywhere in the line, and a jar without {@code -jar}. */
final class MpjrunLine {
  /** Each has one value. */
  private static final Set<String> TAKEN_ANYWHERE =
      Set.of("-np", "-dev", "-cp", "-wdir", "-psl", "-machinesfile", "-dport", "-mxboardnum");

  private MpjrunLine() {}

  /**
   * Returns the words with all flags before the program. After {@code --}, none is moved.
   *
   * @param program what the words hold but for their leading flags: JVM options, and then the rest
   */
  static List<String> inOrder(List<String> words, List<String> program) {
    int main = 0;
    while (main < program.size()
        && JavaOptions.isOption(program.get(main))
        && !JavaOptions.namesMain(program.get(main))) {
      main += JavaOptions.takesNextWord(program.get(main)) ? 2 : 1;
    }
    if (main >= program.size()) {
      return words;
    }
    List<String> tail = program.subList(main, program.size());
    List<String> ordered = new ArrayList<>(words.subList(0, words.size() - tail.size()));
    boolean moves = !ordered.contains("--");
    List<String> rest = new ArrayList<>();
    if (tail.getFirst().endsWith(".jar") && !tail.getFirst().startsWith("-")) {
      rest.add("-jar");
    }
    int at = 0;
    while (at < tail.size()) {
      if (moves && TAKEN_ANYWHERE.contains(tail.get(at)) && at + 1 < tail.size()) {
        ordered.addAll(tail.subList(at, at + 2));
        at += 2;
      } else {
        rest.add(tail.get(at++));
      }
    }
    ordered.addAll(rest);
    return ordered;
  }
}
