package dev.weft.cli.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.place.Berth;
import dev.weft.cli.place.HostName;
import dev.weft.mpi.boot.Entropy;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.NameTable;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The jobs of this launcher: the user's, and those that were spawned. Any thread may call it. */
final class Family {
  private static final int SECRET_BYTES = 16;

  final NameTable names = new NameTable();

  /** Every host that a rank may come to run on. A host's number is its index. */
  final List<HostName> hosts;

  /** The jobs that have not ended, by number, and the processes of each that have not. */
  private final Map<Integer, Cohort> cohorts = new HashMap<>();

  private final Map<Integer, Set<Integer>> unended = new HashMap<>();

  /** The number of every job that there has been, by its first process. */
  private final NavigableMap<Integer, Integer> numbers = new TreeMap<>();

  /** The host of every process that there has been. */
  private final List<HostName> homes = new ArrayList<>();

  private final Map<HostName, Integer> loads = new HashMap<>();

  Family(List<HostName> hosts) {
    this.hosts = hosts;
  }

  /** Whether all is on this machine, so that hosts need no mention. */
  boolean staysHere() {
    return hosts.equals(List.of(HostName.HERE));
  }

  /**
   * Numbers a new job, and places its ranks in measured layouts.
   *
   * @throws LaunchException if there would be too many ranks
   */
  synchronized Cohort add(List<JobSpec.Part> parts, Optional<Lineage.Parent> parent)
      throws IOException {
    List<Integer> sizes = parts.stream().map(part -> part.program().ranks()).toList();
    long wanted = sizes.stream().mapToLong(Integer::longValue).sum();
    if (wanted + unended.values().stream().mapToInt(Set::size).sum() > Berth.MAX_RANKS) {
      String words = parent.isEmpty() ? "%,d ranks" : "%,d more";
      throw LaunchException.usage(
          String.format(
              Locale.ROOT,
              words + " would pass the limit of %,d at a time",
              wanted,
              Berth.MAX_RANKS));
    }
    List<HostName> places = new ArrayList<>();
    for (JobSpec.Part part : parts) {
      places.addAll(
          part.layout()
              .place(
                  part.program().ranks(),
                  host -> ranksOn(host) + Collections.frequency(places, host)));
    }
    Lineage lineage = new Lineage(Lineage.FIRST + numbers.size(), sizes, parent);
    String secret = HexFormat.of().formatHex(Entropy.bytes(SECRET_BYTES));
    Cohort cohort =
        new Cohort(
            lineage, homes.size(), parts, List.copyOf(places), secret, new Exchange(places.size()));
    cohorts.put(cohort.number(), cohort);
    numbers.put(homes.size(), cohort.number());
    Set<Integer> processes = new HashSet<>();
    for (HostName host : places) {
      processes.add(homes.size());
      homes.add(host);
      loads.merge(host, 1, Integer::sum);
    }
    unended.put(cohort.number(), processes);
    return cohort;
  }

  /** How many ranks run on a host, or are about to. */
  synchronized int ranksOn(HostName host) {
    return loads.getOrDefault(host, 0);
  }

  synchronized HostName hostOf(int process) {
    return homes.get(process);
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
    Set<Integer> left = unended.get(number);
    if (left != null && left.remove(process)) {
      vacate(process);
      if (left.isEmpty()) {
        remove(number);
      }
    }
  }

  private void vacate(int process) {
    loads.merge(homes.get(process), -1, Integer::sum);
  }

  /** Forgets a job that has ended, or could not start. */
  synchronized void remove(int number) {
    numbered(number).ifPresent(cohort -> cohort.exchange().abandon());
    cohorts.remove(number);
    unended.getOrDefault(number, Set.of()).forEach(this::vacate);
    unended.remove(number);
  }

  /** Such as "rank 1", "rank 1 of job 2" or "rank 1 on bee". */
  synchronized String nameOf(int process) {
    Map.Entry<Integer, Integer> job = entryOf(process);
    return Lineage.name(job.getValue(), process - job.getKey())
        + (staysHere() ? "" : " on " + homes.get(process));
  }

  private Map.Entry<Integer, Integer> entryOf(int process) {
    return Objects.requireNonNull(numbers.floorEntry(process));
  }
}
