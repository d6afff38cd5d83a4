package dev.weft.sim.schedule;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One departure from the plain schedule, in which ranks take turns, messages travel equally fast
 * and sends are buffered. It is named by a rank's own count of such occasions, so it keeps its
 * meaning when other choices are dropped.
 */
public record Choice(Kind kind, int rank, int occasion) {
  private static final Pattern FORM = Pattern.compile("([a-z])([0-9]{1,9})\\.([0-9]{1,9})");

  /** The letters are a part of every seed that is printed. */
  public enum Kind {
    /** A rank comes late to a call. */
    LATE('l', 1),
    /** What a call sends is slow, and so is all that follows it to the same peer. */
    SLOW('s', 1),
    UNBUFFERED('u', 0),
    /** A collective synchronises. It belongs to no one rank. */
    SYNCHRONISED('y', 0),
    OVERLOOKED('o', 1),
    /** A wildcard passes over the oldest message. */
    SENDER('w', 0),
    /** A call reports another finished request than the first, or fewer than all. */
    REQUEST('r', 0),
    DEFERRED('d', 0),
    KILLED('k', 2),
    /** Beneath MPI: a frame or a connection is slow. */
    FRAME('f', 1),
    /** Beneath MPI: a thread loses the processor inside the library. */
    PREEMPTED('p', 1);

    private final char letter;

    /** It is taken at no more than one occasion in two to this power. */
    final int leastRarity;

    Kind(char letter, int leastRarity) {
      this.letter = letter;
      this.leastRarity = leastRarity;
    }

    char letter() {
      return letter;
    }
  }

  static Optional<Choice> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return Stream.of(Kind.values())
        .filter(kind -> parts.matches() && parts.group(1).charAt(0) == kind.letter)
        .findFirst()
        .map(
            kind ->
                new Choice(
                    kind, Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3))));
  }

  @Override
  public String toString() {
    return "" + kind.letter + rank + "." + occasion;
  }
}
