package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.mpi.report.Reports;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the stall that no rank can report, since none has a session yet: ranks that wait for one
 * that has not begun to open its own. Has no clock and no thread.
 */
final class Latecomers {
  private record Lobby(Cohort cohort, long deadlineNanos, BitSet arrived) {}

  private final Family family;
  private final long stallSeconds;

  /** The jobs of which some ranks wait for the rest, by number. */
  private final Map<Integer, Lobby> lobbies = new HashMap<>();

  /** The jobs that have been reported, by number. */
  private final BitSet reported = new BitSet();

  Latecomers(Family family, long stallSeconds) {
    this.family = family;
    this.stallSeconds = stallSeconds;
  }

  void observe(Event event, long nowNanos) {
    if (stallSeconds > 0 && event instanceof Event.Fenced(int process)) {
      family
          .withProcess(process)
          .filter(cohort -> !reported.get(cohort.number()))
          .ifPresent(cohort -> arrive(cohort, process - cohort.firstProcess(), nowNanos));
    }
  }

  private void arrive(Cohort cohort, int rank, long nowNanos) {
    Lobby lobby =
        lobbies.computeIfAbsent(
            cohort.number(),
            _ -> new Lobby(cohort, nowNanos + SECONDS.toNanos(stallSeconds), new BitSet()));
    lobby.arrived().set(rank);
    if (lobby.arrived().cardinality() == cohort.size()) {
      lobbies.remove(cohort.number());
    }
  }

  /** How long until there may be a report without another event. */
  long patienceNanos(long nowNanos) {
    return lobbies.values().stream()
        .mapToLong(lobby -> lobby.deadlineNanos() - nowNanos)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** The reports that have become due. A job gets one at most. */
  List<String> takeReports(long nowNanos) {
    List<String> reports = new ArrayList<>();
    for (Lobby lobby : List.copyOf(lobbies.values())) {
      Cohort cohort = lobby.cohort();
      if (nowNanos - lobby.deadlineNanos() >= 0) {
        lobbies.remove(cohort.number());
        reported.set(cohort.number());
        if (family.numbered(cohort.number()).isPresent()) {
          reports.add(
              Reports.slowOpen(cohort.number(), cohort.size(), lobby.arrived(), stallSeconds));
        }
      }
    }
    return reports;
  }
}
