package dev.weft.sim.check;

import dev.weft.sim.job.Outcome;
import dev.weft.sim.job.Transcript;
import dev.weft.sim.job.Verdict;
import java.util.Arrays;
import java.util.Optional;

/** Compares each rank's standard output with what it wrote under the plain schedule. */
final class OutputDifference {
  static final String START = "the output of rank ";
  private static final int MOST_CHARACTERS = 200;

  private OutputDifference() {}

  static Optional<Verdict> between(Outcome plain, Outcome other) {
    for (int rank = 0; rank < plain.stdout().size(); rank++) {
      Transcript usual = plain.stdout().get(rank);
      Transcript now = other.stdout().get(rank);
      if (usual.checksum() != now.checksum()) {
        String words = START + rank + " depends on the schedule" + detail(usual.text(), now.text());
        return Optional.of(Verdict.of(Verdict.Kind.FAILED, 1, words));
      }
    }
    return Optional.empty();
  }

  private static String detail(String usual, String now) {
    String[] before = usual.split("\n", -1);
    String[] after = now.split("\n", -1);
    int line = Arrays.mismatch(before, after);
    if (line < 0) {
      return ", after its first MiB";
    }
    return ", from line %s on\n\n  usually  %s\n  here     %s"
        .formatted(line + 1, at(before, line), at(after, line));
  }

  private static String at(String[] lines, int index) {
    if (index >= lines.length || (index == lines.length - 1 && lines[index].isEmpty())) {
      return "(no such line)";
    }
    String line = lines[index];
    return line.length() > MOST_CHARACTERS ? line.substring(0, MOST_CHARACTERS) + "..." : line;
  }
}
