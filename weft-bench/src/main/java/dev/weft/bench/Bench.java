package dev.weft.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A run of the benchmarks. Each round has fresh processes.
 *
 * @param groups the groups of cases to run
 * @param seconds how long each stack is measured at each case in a round
 * @param compare whether to run the twins in C under the installed Open MPI
 * @param others where other MPIs are installed, which are to run the twins too
 */
public record Bench(
    List<String> groups, int rounds, double seconds, boolean compare, List<Path> others) {
  /** The class that Weft's ranks run. */
  public static final String RANK_CLASS = "dev.weft.bench.rank.Main";

  /** The program that {@code weft bench check} gives to the checker. */
  public static final String SMALL_JOB_CLASS = "dev.weft.bench.rank.SmallJob";

  public static List<String> allGroups() {
    return Case.ALL.stream().map(Case::group).distinct().toList();
  }

  /** Runs the rounds on these builds of Weft, and on the twins' stacks. */
  public Results run(List<Stack> builds, Consumer<String> progress) throws IOException {
    Path directory = Files.createTempDirectory("weft-bench");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(directory)));
    try {
      List<Stack> stacks = new ArrayList<>(builds);
      if (compare) {
        stacks.addAll(Twins.stacks(others, directory));
      }
      Results results = new Results(stacks);
      List<Case> cases = Case.ALL.stream().filter(it -> groups.contains(it.group())).toList();
      for (int round = 1; round <= rounds; round++) {
        progress.accept("round " + round + " of " + rounds);
        for (Shape shape : cases.stream().map(Case::shape).distinct().toList()) {
          List<Case> shaped = cases.stream().filter(it -> it.shape() == shape).toList();
          new Round(shaped, seconds, results).run(stacks, directory);
        }
      }
      return results;
    } finally {
      cleanUp(directory);
    }
  }

  /**
   * At the end of a run, or at a signal. Until then every child of the launcher is one of the jobs.
   */
  private static synchronized void cleanUp(Path directory) {
    if (Files.notExists(directory)) {
      return;
    }
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
