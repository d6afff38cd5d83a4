package dev.weft.mpi.report;

import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.boot.Lineage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;

/** What ranks and communicators are called. A rank goes by its number in its job's world. */
public final class Names {
  /** Ids of one launcher's jobs are consecutive, and those of two launchers are far apart. */
  private static final int MOST_JOBS = 100_000;

  private static final int MOST_RANGES = 12;
  private static final int MOST_CHARACTERS = 80;

  private final int firstJobId;

  /** For the family of jobs whose first has this id. */
  public Names(int firstJobId) {
    this.firstJobId = firstJobId;
  }

  /** For the family of a rank. */
  public static Names around(Statement rank) {
    return new Names(PeerId.job(rank.peer()) - rank.job() + Lineage.FIRST);
  }

  /** The peer that is a rank of the job with this number. */
  public long peer(int job, int rank) {
    return PeerId.of(firstJobId + job - Lineage.FIRST, rank);
  }

  public static int rank(long peer) {
    return PeerId.index(peer);
  }

  /** The number of a peer's job, or 0 if another launcher started it. */
  public int job(long peer) {
    long distance = (long) PeerId.job(peer) - firstJobId;
    return distance >= 0 && distance < MOST_JOBS ? (int) distance + Lineage.FIRST : 0;
  }

  /** Such as "rank 3", or "rank 0 of job 2". */
  public String of(long peer) {
    return of(List.of(peer));
  }

  /** Such as "ranks 0,2-3". */
  public String of(Collection<Long> peers) {
    NavigableMap<Integer, List<Integer>> byJob = new TreeMap<>();
    for (long peer : new TreeSet<>(peers)) {
      byJob.computeIfAbsent(job(peer), _ -> new ArrayList<>()).add(rank(peer));
    }
    StringJoiner all = new StringJoiner(" and ");
    byJob.forEach(
        (job, ranks) ->
            all.add(
                (ranks.size() == 1 ? "rank " : "ranks ")
                    + ranges(ranks)
                    + (job == Lineage.FIRST
                        ? ""
                        : job == 0 ? " of another launcher's job" : " of job " + job)));
    return all.toString();
  }

  /** The ranks as a subject, with the form of a verb that suits their number. */
  String of(Collection<Long> peers, String singular, String plural) {
    return of(peers) + " " + (peers.size() == 1 ? singular : plural);
  }

  private static String ranges(List<Integer> ranks) {
    StringJoiner text = new StringJoiner(",");
    for (int first = 0, written = 0, last; first < ranks.size(); first = last + 1) {
      if (written++ == MOST_RANGES) {
        return text + " and " + (ranks.size() - first) + " more";
      }
      last = first;
      while (last + 1 < ranks.size() && ranks.get(last + 1) == ranks.get(last) + 1) {
        last++;
      }
      text.add(first == last ? "" + ranks.get(first) : ranks.get(first) + "-" + ranks.get(last));
    }
    return text.toString();
  }

  /** What a rank calls a communicator, such as "world" or "'halo'". */
  public static String ofComm(Statement rank, long key) {
    return rank.comm(key)
        .map(
            comm ->
                comm.name().equals("world") || comm.name().equals("self")
                    ? comm.name()
                    : quoted(comm.name()))
        .orElse("a communicator that it no longer has");
  }

  /** A name that the program chose. */
  public static String quoted(String name) {
    return "'"
        + printable(
            name.length() > MOST_CHARACTERS ? name.substring(0, MOST_CHARACTERS) + "..." : name)
        + "'";
  }

  /** Text from the program, so that it can neither break a line nor steer a terminal. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean steers = Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
      safe.append(steers ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
    }
    return safe.toString();
  }
}
