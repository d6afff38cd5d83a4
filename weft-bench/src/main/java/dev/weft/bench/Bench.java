package dev.weft.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A run of the benchmarks. In each round every stack takes a turn, with fresh processes.
 *
 * @param groups the groups of cases to run
 * @param seconds how long each case is measured in a round
 * @param compare whether to run the twins in C as well
 * @param other another build of Weft, which runs beside this one in short turns
 */
public record Bench(
    List<String> groups, int rounds, double seconds, boolean compare, Optional<Stack> other) {
  /** The class that Weft's ranks run. */
  public static final String RANK_CLASS = "dev.weft.bench.rank.Main";

  /** The program that {@code weft bench check} gives to the checker. */
  public static final String SMALL_JOB_CLASS = "dev.weft.bench.rank.SmallJob";

  private static final String WEFT = "Weft";
  private static final String OTHER = "The other";

  public static List<String> allGroups() {
    return Case.ALL.stream().map(Case::group).distinct().toList();
  }

  /** Runs the rounds, and returns the lines of the table. */
  public List<String> run(Stack weft, Consumer<String> progress) throws IOException {
    Path directory = Files.createTempDirectory("weft-bench");
    try {
      Map<String, Stack> stacks = new LinkedHashMap<>(Map.of(WEFT, weft));
      if (compare) {
        stacks.putAll(OpenMpi.stacks(directory));
      }
      other.ifPresent(stack -> stacks.put(OTHER, stack));
      Results results =
          new Results(List.copyOf(stacks.keySet()), compare ? "the faster C" : "the other");
      List<Case> cases = Case.ALL.stream().filter(it -> groups.contains(it.group())).toList();
      for (int round = 1; round <= rounds; round++) {
        progress.accept("round " + round + " of " + rounds);
        for (Stack.Job shape : cases.stream().map(Case::job).distinct().toList()) {
          List<Case> job = cases.stream().filter(it -> it.job().equals(shape)).toList();
          List<Duel.Side> sides = new ArrayList<>();
          Path socket = directory.resolve("turns");
          stacks.forEach(
              (name, stack) ->
                  sides.add(() -> measure(name, stack, job, directory, socket, results)));
          if (other.isPresent()) {
            Duel.run(socket, round % 2 == 1 ? sides : sides.reversed());
          } else {
            for (Duel.Side side : sides) {
              side.run();
            }
          }
        }
      }
      return results.table();
    } finally {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void measure(
      String name, Stack stack, List<Case> job, Path directory, Path socket, Results results)
      throws IOException {
    Path file = Files.createTempFile(directory, "results", "");
    // The ranks' JIT compilers share the cores, so they take longer the more ranks there are.
    Stack.Job shape = job.getFirst().job();
    double warmUp = name.equals(WEFT) || name.equals(OTHER) ? 2 * shape.ranks() * seconds : seconds;
    List<String> arguments =
        new ArrayList<>(
            List.of(file.toString(), Double.toString(warmUp), Double.toString(seconds)));
    job.forEach(it -> arguments.add(it.argument()));
    other.ifPresent(_ -> arguments.add("turns=" + socket));
    int status = stack.run(shape, arguments);
    if (status != 0) {
      throw new IOException("the run of '" + name + "' ended with status " + status);
    }
    List<String> lines = Files.readAllLines(file);
    Files.delete(file);
    for (int i = 0; i < job.size(); i++) {
      results.add(job.get(i), name, Double.parseDouble(lines.get(i)));
    }
  }
}
