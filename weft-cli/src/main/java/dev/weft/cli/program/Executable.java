package dev.weft.cli.program;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A program that is ready to be executed.
 *
 * @param variables what to add to the user's environment
 * @param rankFromEnd how many words before the command's end it takes its rank and then the size of
 *     its job, as a program for MPJ Express does, or 0
 */
public record Executable(
    List<String> command, Map<String, String> variables, Path directory, int rankFromEnd) {
  /** The same, as one rank of a job runs it. */
  public Executable asRank(int rank, int size) {
    if (rankFromEnd == 0) {
      return this;
    }
    List<String> words = new ArrayList<>(command);
    words.set(words.size() - rankFromEnd, Integer.toString(rank));
    words.set(words.size() - rankFromEnd + 1, Integer.toString(size));
    return new Executable(words, variables, directory, rankFromEnd);
  }
}
