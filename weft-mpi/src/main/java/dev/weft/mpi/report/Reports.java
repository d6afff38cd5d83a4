package dev.weft.mpi.report;

import dev.weft.mpi.boot.Lineage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The reports that a job prints by itself. The first line of each follows "weft: ". */
public final class Reports {
  private static final int MOST_REMARKS = 3;
  private static final int MOST_HOSTS = 8;
  private static final String GOES_ON =
      "The job goes on. 'weft inspect' shows more, and --stall-seconds sets when this is said.";

  private static final String GOES_ON_ELSEWHERE =
      "The job goes on. WEFT_STALL_SECONDS sets when this is said.";

  private Reports() {}

  /** For ranks that are proven to be stuck. */
  public static String deadlock(Scene scene, NavigableSet<Long> stuck) {
    List<Statement> ranks = statementsOf(scene, stuck);
    Names names = Names.around(ranks.getFirst());
    List<String> remarks = new ArrayList<>();
    Causes.likely(scene, stuck).ifPresent(cause -> remarks.add("Likely cause: " + cause));
    remarks.addAll(pastErrors(ranks, names));
    List<Long> threaded =
        peersThat(ranks, rank -> rank.threads().stir() == Statement.Stir.DISREGARDED);
    if (!threaded.isEmpty()) {
      remarks.add(
          names.of(threaded, "has", "have")
              + " other threads. They do not count, since the program asked for less than THREAD_SERIALIZED.");
    }
    return layOut("deadlock: " + names.of(stuck) + " can never continue", scene, names, remarks);
  }

  /**
   * Follows the report of a deadlock, for ranks that it shows as closed on no more evidence than a
   * first contact that failed.
   */
  public static String unreached(Scene scene, List<Long> peers, LongFunction<String> hosts) {
    if (peers.isEmpty()) {
      return "";
    }
    Names names = Names.around(scene.statements().iterator().next());
    return "  No contact could be made with "
        + names.of(peers)
        + ", which may have died or been cut off instead of closing"
        + whereAre(peers, hosts, names).map(where -> ": " + where).orElse("")
        + ".\n";
  }

  /**
   * For ranks that have waited long, each of which has made a statement or is left out.
   *
   * @param hosts gives the name of a rank's host, or nothing
   */
  public static String stall(
      Scene scene, Set<Long> stalled, LongFunction<String> hosts, boolean canInspect) {
    long millis =
        statementsOf(scene, stalled).stream().mapToLong(Reports::longestMillis).max().orElse(0);
    // Ranks that began to wait just afterwards belong in the first line too.
    List<Long> waiting =
        peersThat(
            scene.statements(),
            rank -> longestMillis(rank) >= millis / 2 && !rank.waits().isEmpty());
    Names names = Names.around(statementsOf(scene, waiting).getFirst());
    List<String> remarks = new ArrayList<>(explain(scene, waiting, names));
    List<Long> unheard =
        scene.absent().keySet().stream()
            .filter(peer -> !Scene.CLOSED.equals(scene.absent().get(peer)))
            .toList();
    whereAre(unheard, hosts, names).ifPresent(where -> remarks.add(where + "."));
    remarks.add(canInspect ? GOES_ON : GOES_ON_ELSEWHERE);
    String title =
        "stall: " + names.of(waiting, "has", "have") + " waited for " + millis / 1000 + " s";
    return layOut(title, scene, names, remarks);
  }

  /** For a job of which only these ranks have begun to open their sessions. */
  public static String slowOpen(int job, int size, BitSet arrived, long seconds) {
    Names names = new Names(Lineage.FIRST);
    Map<Boolean, List<Long>> ranks =
        IntStream.range(0, size)
            .mapToObj(rank -> names.peer(job, rank))
            .collect(Collectors.partitioningBy(peer -> arrived.get(Names.rank(peer))));
    return "stall: "
        + names.of(ranks.getOrDefault(true, List.of()), "has", "have")
        + " waited for "
        + seconds
        + " s in Session.open or MPI.Init, which "
        + names.of(ranks.getOrDefault(false, List.of()), "has", "have")
        + " not called\n\n  "
        + GOES_ON;
  }

  /** For a rank whose session takes long to close. */
  public static String slowClose(Statement rank, long seconds, LongFunction<String> hosts) {
    Names names = Names.around(rank);
    Wording wording = new Wording(new Scene(List.of(rank), Map.of()), rank);
    List<Long> open =
        rank.lanes().stream()
            .filter(lane -> lane.end() == Statement.End.NONE && lane.peer() != rank.peer())
            .map(Statement.Lane::peer)
            .toList();
    String what =
        rank.details().pending().stream()
            .findFirst()
            .map(send -> "its " + wording.of(send) + " has not been received")
            .orElse(
                open.isEmpty()
                    ? "a request is still at work"
                    : "it has yet to take leave of "
                        + names.of(open)
                        + ", which may be stopped"
                        + whereAre(open, hosts, names).map(where -> " (" + where + ")").orElse(""));
    return "stall: "
        + names.of(rank.peer())
        + " has been closing its session for "
        + seconds
        + " s, because "
        + what;
  }

  /** Such as "rank 1 is on bee, ranks 2-3 are on cat", if any of their hosts has a name. */
  private static Optional<String> whereAre(
      List<Long> peers, LongFunction<String> hosts, Names names) {
    Map<String, List<Long>> byHost = new LinkedHashMap<>();
    peers.forEach(
        peer -> byHost.computeIfAbsent(hosts.apply(peer), _ -> new ArrayList<>()).add(peer));
    byHost.remove("");
    return byHost.entrySet().stream()
        .limit(MOST_HOSTS)
        .map(it -> names.of(it.getValue(), "is", "are") + " on " + Names.printable(it.getKey()))
        .reduce((some, more) -> some + ", " + more);
  }

  /** Sentences on whom these ranks wait for in the end, and if that is each other, on why. */
  public static List<String> explain(Scene scene, Collection<Long> waiting, Names names) {
    NavigableSet<Long> involved = scene.downstream(waiting);
    NavigableSet<Long> awaited = new TreeSet<>(involved);
    awaited.removeIf(
        peer -> scene.isWaiting(peer) || Scene.CLOSED.equals(scene.absent().get(peer)));
    List<String> remarks = new ArrayList<>();
    if (!awaited.isEmpty()) {
      remarks.add(
          (waiting.size() == 1 ? "It waits" : "They wait") + " for " + names.of(awaited) + ".");
      NearMiss.find(scene, statementsOf(scene, waiting), names)
          .ifPresent(miss -> remarks.add("If that is a surprise: " + miss));
      return remarks;
    }
    List<Statement> ranks = statementsOf(scene, involved);
    long millis =
        ranks.stream().mapToLong(Reports::longestMillis).filter(it -> it > 0).min().orElse(0);
    List<Long> lively = peersThat(ranks, rank -> millis >= 1000 && rank.quietMillis() < millis / 4);
    if (!lively.isEmpty()) {
      return List.of("Other messages still come and go at " + names.of(lively) + ".");
    }
    ranks.stream()
        .map(rank -> wayOut(rank, names))
        .flatMap(Optional::stream)
        .findFirst()
        .or(
            () ->
                ranks.stream()
                    .filter(Statement::survives)
                    .findFirst()
                    .map(_ -> "under --survive a death or a revocation could end these waits"))
        .ifPresent(
            way -> remarks.add("This may be a deadlock. It is not proven, because " + way + "."));
    NavigableSet<Long> present = new TreeSet<>(peersThat(ranks, _ -> true));
    Causes.likely(scene, present).ifPresent(cause -> remarks.add("Likely cause: " + cause));
    remarks.addAll(pastErrors(ranks, names));
    return remarks;
  }

  private static Optional<String> wayOut(Statement rank, Names names) {
    String who = names.of(rank.peer());
    for (Wait wait : rank.waits()) {
      if (wait.mode() != Wait.Mode.BLOCKED) {
        return Optional.of(
            who
                + (wait.mode() == Wait.Mode.POLLING ? " polls" : " waits with a timeout")
                + ", and may give up");
      }
    }
    return Rows.busiest(rank)
        .filter(stack -> !stack.doing().isInert())
        .map(
            stack ->
                who
                    + " has "
                    + (stack.thread().isEmpty()
                        ? "a virtual thread"
                        : "a thread " + Names.quoted(stack.thread()))
                    + " that is "
                    + stack.words()
                    + Causes.at(stack.site()));
  }

  /** A rank that has caught an error has often left out what the others wait for. */
  private static List<String> pastErrors(List<Statement> ranks, Names names) {
    Map<String, List<Long>> byText = new LinkedHashMap<>();
    for (Statement rank : ranks) {
      byText.computeIfAbsent(rank.details().lastError(), _ -> new ArrayList<>()).add(rank.peer());
    }
    byText.remove("");
    return byText.entrySet().stream()
        .limit(MOST_REMARKS)
        .map(
            it ->
                "An earlier error at "
                    + names.of(it.getValue())
                    + ": "
                    + Names.printable(it.getKey()))
        .toList();
  }

  private static long longestMillis(Statement rank) {
    return rank.waits().stream().mapToLong(Wait::millis).max().orElse(0);
  }

  private static List<Statement> statementsOf(Scene scene, Collection<Long> peers) {
    Set<Long> wanted = Set.copyOf(peers);
    return scene.statements().stream().filter(rank -> wanted.contains(rank.peer())).toList();
  }

  private static List<Long> peersThat(Collection<Statement> ranks, Predicate<Statement> test) {
    return ranks.stream().filter(test).map(Statement::peer).toList();
  }

  private static String layOut(String title, Scene scene, Names names, List<String> remarks) {
    StringBuilder text =
        new StringBuilder(title).append("\n\n").append(Rows.format(Rows.of(scene), names));
    text.append(remarks.isEmpty() ? "" : "\n");
    for (String remark : remarks) {
      text.append("  ")
          .append(Character.toUpperCase(remark.charAt(0)))
          .append(remark.substring(1))
          .append('\n');
    }
    return text.toString();
  }
}
