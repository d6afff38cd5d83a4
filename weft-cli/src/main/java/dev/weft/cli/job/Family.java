package dev.weft.cli.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.Entropy;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.NameTable;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The jobs of this launcher: the user's, and those that were spawned. Any thread may call it. */
final class Family {
  private static final int SECRET_BYTES = 16;

  final NameTable names = new NameTable();

  /** The jobs that have not ended, by number, and how many ranks of each have not. */
  private final Map<Integer, Cohort> cohorts = new HashMap<>();

  private final Map<Integer, Integer> unended = new HashMap<>();

  /** The number of every job that there has been, by its first process. */
  private final NavigableMap<Integer, Integer> numbers = new TreeMap<>();

  private int processes;

  /**
   * Numbers a new job.
   *
   * @throws LaunchException if there would be too many ranks
   */
  synchronized Cohort add(List<Program> programs, Optional<Lineage.Parent> parent)
      throws IOException {
    long wanted = programs.stream().mapToLong(Program::ranks).sum();
    if (wanted + ranks() > JobSpec.MAX_RANKS) {
      throw LaunchException.usage(
          String.format(
              Locale.ROOT,
              "%,d more would pass the limit of %,d at a time",
              wanted,
              JobSpec.MAX_RANKS));
    }
    int number = Lineage.FIRST + numbers.size();
    Lineage lineage = new Lineage(number, programs.stream().map(Program::ranks).toList(), parent);
    String secret = HexFormat.of().formatHex(Entropy.bytes(SECRET_BYTES));
    Cohort cohort = new Cohort(lineage, processes, programs, secret, new Exchange(lineage.size()));
    cohorts.put(number, cohort);
    unended.put(number, cohort.size());
    numbers.put(processes, number);
    processes += cohort.size();
    return cohort;
  }

  /** How many ranks run or are about to. */
  synchronized int ranks() {
    return unended.values().stream().mapToInt(Integer::intValue).sum();
  }

  synchronized Optional<Cohort> numbered(int number) {
    return Optional.ofNullable(cohorts.get(number));
  }

  synchronized Optional<Cohort> withProcess(int process) {
    return numbered(entryOf(process).getValue());
  }

  synchronized Optional<Cohort> withSecret(String proof) {
    return cohorts.values().stream()
        .filter(it -> MessageDigest.isEqual(it.secret().getBytes(UTF_8), proof.getBytes(UTF_8)))
        .findFirst();
  }

  synchronized void exited(int process) {
    int number = entryOf(process).getValue();
    Integer left = unended.computeIfPresent(number, (_, count) -> count - 1);
    if (left != null && left == 0) {
      remove(number);
    }
  }

  /** Forgets a job that has ended, or could not start. */
  synchronized void remove(int number) {
    numbered(number).ifPresent(cohort -> cohort.exchange().abandon());
    cohorts.remove(number);
    unended.remove(number);
  }

  /** Such as "rank 1", or "rank 1 of job 2". */
  synchronized String nameOf(int process) {
    Map.Entry<Integer, Integer> job = entryOf(process);
    return Lineage.name(job.getValue(), process - job.getKey());
  }

  private Map.Entry<Integer, Integer> entryOf(int process) {
    return Objects.requireNonNull(numbers.floorEntry(process));
  }
}
