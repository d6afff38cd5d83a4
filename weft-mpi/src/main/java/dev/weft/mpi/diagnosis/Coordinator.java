package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.core.Postbox.Topic;
import dev.weft.mpi.report.Envelope;
import dev.weft.mpi.report.Knot;
import dev.weft.mpi.report.Reports;
import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.mpi.report.Wait;
import dev.weft.mpi.report.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;

/**
 * Collects what waiting ranks say. When that looks like a deadlock, it asks them twice more, and if
 * nothing has moved, ends the job. Every rank has one, which does nothing until it is told
 * something.
 */
final class Coordinator {
  private static final int DEADLOCK = 35;
  private static final int MOST_RETRIES = 3;

  /**
   * How often to look again at ranks that only their other threads, or a lock's holder, keep alive.
   */
  private static final long AGAIN_NANOS = 500_000_000;

  private final LocalRank local;
  private final Hearing hearing;
  private final Map<Long, Statement> waiting = new HashMap<>();

  /** Ranks of other jobs that have made contact. No others may be asked: see {@link #canAsk}. */
  private final Set<Long> relatives = new HashSet<>();

  private final Set<Long> stalled = new HashSet<>();
  private final Stalls stalls;

  /**
   * How many more hearings are held for ranks that said they had stalled, and then gave no answer.
   */
  private int retries;

  private Set<Long> closed = Set.of();
  private Set<Long> suspects = Set.of();
  private boolean hasNews;

  /**
   * Whether the last hearing of the suspects came to nothing, so that others are best left alone.
   */
  private boolean isDoubtful;

  private long heardNanos;

  /** Ranks that have been reported as deadlocked, and are left for a debugger. */
  private final Set<Long> condemned = new HashSet<>();

  Coordinator(LocalRank local) {
    this.local = local;
    hearing = new Hearing(local);
    stalls = new Stalls(1000 * local.settings().number(Setting.STALL_SECONDS));
    local.postbox().on(Topic.WAITING, this::onWaiting);
    local.postbox().on(Topic.STALLED, this::onStalled);
  }

  private void onWaiting(long sender, byte[] body) {
    hasNews = true;
    if (body.length == 0) {
      waiting.remove(sender);
      return;
    }
    acknowledge(sender, 0);
    waiting.put(sender, Wire.decode(body, Statement.class));
  }

  private void onStalled(long sender, byte[] body) {
    acknowledge(sender, 1);
    // The stalls of a spawned job are for its own coordinator.
    if (local.world().group().rankOf(sender) >= 0 && !condemned.contains(sender)) {
      stalled.add(sender);
      retries = MOST_RETRIES;
    }
  }

  private void acknowledge(long sender, int topic) {
    if (local.world().group().rankOf(sender) < 0) {
      relatives.add(sender);
    }
    local.postbox().send(sender, Topic.RECEIPT, new byte[] {(byte) topic});
  }

  void tick(long nowNanos) {
    if (!waiting.isEmpty() || hasNews) {
      lookForDeadlock(nowNanos);
    }
    if (!stalled.isEmpty()) {
      reportStall();
    }
  }

  private void lookForDeadlock(long nowNanos) {
    waiting.keySet().removeIf(peer -> hearing.endOf(peer) != Statement.End.NONE);
    relatives.removeIf(peer -> hearing.endOf(peer) != Statement.End.NONE);
    Set<Long> nowClosed = findClosed();
    if (hasNews || !nowClosed.equals(closed)) {
      hasNews = false;
      closed = nowClosed;
      suspects = Knot.suspect(new Scene(waiting.values(), Map.of()), closed);
      isDoubtful &= !suspects.isEmpty();
    }
    if (!condemned.containsAll(suspects) && (!isDoubtful || nowNanos - heardNanos >= AGAIN_NANOS)) {
      hearSuspects();
      isDoubtful = true;
      heardNanos = local.platform().nanoTime();
    }
  }

  /** Those that a wildcard waits for, as far as the first that may still send. */
  private Set<Long> findClosed() {
    Set<Long> found = new HashSet<>();
    Set<Long> seen = new HashSet<>();
    for (Statement rank : waiting.values()) {
      for (Statement.Comm comm : openEnded(rank)) {
        Members members = seen.add(comm.key()) ? Members.ofRuns(comm.runs()) : Members.EMPTY;
        for (int member = 0; member < members.size(); member++) {
          long peer = members.peer(member);
          Statement.End end =
              waiting.containsKey(peer) || !canAsk(peer) ? Statement.End.NONE : hearing.endOf(peer);
          if (end == Statement.End.CLOSED) {
            found.add(peer);
          } else if (!waiting.containsKey(peer) && comm.lowSize() == 0) {
            break;
          }
        }
      }
    }
    return found;
  }

  /** The communicators on which any member could end one of a rank's waits. */
  static List<Statement.Comm> openEnded(Statement rank) {
    List<Statement.Comm> comms = new ArrayList<>();
    for (Wait wait : rank.waits()) {
      for (Envelope operation : wait.operations()) {
        if (rank.survives() || (operation.peer() == Envelope.ANY && operation.looks())) {
          rank.comm(operation.comm()).ifPresent(comms::add);
        }
      }
    }
    return comms;
  }

  private void hearSuspects() {
    Set<Long> needed = new HashSet<>(suspects);
    for (long peer : suspects) {
      Statement rank = waiting.get(peer);
      for (Envelope part : rank == null ? List.<Envelope>of() : rank.background()) {
        if (part.space() == Envelope.Space.ACCESS && canAsk(part.peer())) {
          needed.add(part.peer());
        }
      }
    }
    if (isDoubtful && !isPlausible(hearAgain(needed))) {
      return;
    }
    Scene first = hearing.hold(needed, everyone(), Depth.PROOF, closed);
    if (isPlausible(first)) {
      Set<Long> answering = new HashSet<>(everyone());
      answering.removeAll(first.absent().keySet());
      Scene second = hearing.hold(needed, answering, Depth.PROOF, closed);
      Map<Long, String> absent = new HashMap<>(first.absent());
      if (hasNewcomer(first, second)) {
        first = second;
        second = hearing.hold(needed, answering, Depth.PROOF, closed);
      }
      absent.putAll(second.absent());
      second.statements().forEach(rank -> absent.remove(rank.peer()));
      judge(first, new Scene(second.statements(), absent));
    }
  }

  /**
   * Whether a rank has begun to wait between two rounds, so that one more might prove it stuck too.
   */
  private static boolean hasNewcomer(Scene first, Scene second) {
    return second.statements().stream()
        .anyMatch(
            rank -> {
              Statement earlier = first.of(rank.peer());
              return rank.mayBeStuck() && earlier != null && !earlier.hasSameWaitsAs(rank);
            });
  }

  /** Forgets the ranks that have gone on, since they may have told that to another coordinator. */
  private Scene hearAgain(Set<Long> needed) {
    Map<Long, Statement> known = new HashMap<>(waiting);
    Scene scene = hearing.hold(needed, Set.of(), Depth.PROOF, closed);
    for (Statement rank : scene.statements()) {
      Statement earlier = known.get(rank.peer());
      hasNews |=
          earlier != null && !earlier.hasSameWaitsAs(rank) && waiting.remove(rank.peer(), earlier);
    }
    return scene;
  }

  private boolean isPlausible(Scene scene) {
    return !condemned.containsAll(Knot.suspect(scene, closed));
  }

  private void judge(Scene first, Scene second) {
    NavigableSet<Long> stuck = Knot.prove(first, second);
    if (!condemned.containsAll(stuck)) {
      condemned.addAll(stuck);
      stalled.removeAll(stuck);
      String report =
          Reports.deadlock(second, stuck)
              + Reports.unreached(second, unreached(second), local.acquaintances()::hostOf);
      if (local.settings().is(Setting.ON_DEADLOCK, "end")) {
        if (second.absent().containsValue(Scene.CLOSED)) {
          // An exception may have closed that session, and be about to end the job.
          local.bootstrap().awaitCause();
        }
        local.bootstrap().end(DEADLOCK, report);
      } else {
        local.bootstrap().note(report);
      }
    }
  }

  /** Weft's launcher would have ended the job for one of these that had not closed its session. */
  private List<Long> unreached(Scene scene) {
    return scene.absent().keySet().stream()
        .filter(
            peer ->
                local.bootstrap().isForeign()
                    && Scene.CLOSED.equals(scene.absent().get(peer))
                    && local.engine().inspector().endOf(peer) != Failure.Kind.PEER_CLOSED)
        .toList();
  }

  private void reportStall() {
    Set<Long> first = Set.copyOf(stalled);
    Scene scene = hearing.hold(everyone(), Set.of(), Depth.FULL, Set.of());
    if (first.stream().anyMatch(peer -> Scene.SILENT.equals(scene.absent().get(peer)))
        && retries-- > 0) {
      return;
    }
    // Ranks that began to wait at about the same time have spoken up meanwhile.
    Set<Long> callers = Set.copyOf(stalled);
    stalled.clear();
    // What they told an earlier coordinator, which has since stopped, is news to this one.
    for (Statement rank : scene.statements()) {
      hasNews |= rank.mayBeStuck() && waiting.putIfAbsent(rank.peer(), rank) == null;
    }
    if (stalls.isNew(scene, callers)) {
      local
          .bootstrap()
          .note(
              Reports.stall(
                  scene, callers, local.acquaintances()::hostOf, !local.bootstrap().isForeign()));
    }
  }

  private Set<Long> everyone() {
    Set<Long> all = new HashSet<>(relatives);
    local.world().group().peers().forEach(all::add);
    return all;
  }

  /** An attempt on a rank whose address is not known would mark it as out of reach for good. */
  private boolean canAsk(long peer) {
    return local.acquaintances().knows(peer) || relatives.contains(peer);
  }
}
