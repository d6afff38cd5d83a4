package dev.weft.cli.program;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What some of a job's ranks run, as the user put it.
 *
 * @param words a command, or what would follow {@code java} on a command line
 * @param variables what to add to the user's environment
 * @param directory the working directory, against which the words' relative paths are read
 */
public record Program(
    int ranks, List<String> words, Map<String, String> variables, Path directory) {
  public Program {
    words = List.copyOf(words);
    variables = Map.copyOf(variables);
    directory = directory.toAbsolutePath();
  }

  /** A program in the current directory and environment. */
  public static Program of(int ranks, List<String> words) {
    return new Program(ranks, words, Map.of(), Path.of(""));
  }
}
