package dev.weft.mpi.diagnosis;

import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.core.Postbox.Topic;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gets a rank's latest note on a topic to the coordinator: the first rank in the line of succession
 * that is still there. While that one sends no receipt, the next gets the note too. A spawned job
 * also tells the first rank of the first job, which can then see a knot across jobs.
 */
final class Dispatch {
  /** How long a receipt may take, and how much longer for each rank that has sent none. */
  private static final long RECEIPT_NANOS = 1_000_000_000;

  /** Up to this many ranks, a search through all of them is cheap. */
  private static final int FEW_RANKS = 16;

  private final LocalRank local;
  private final Topic topic;
  private final Members world;
  private final int stride;

  /** The ranks that have the note. */
  private final SequencedSet<Long> told = new LinkedHashSet<>();

  /** Those that have left a note unanswered, and are not waited for again until they answer. */
  private final Set<Long> silent = new HashSet<>();

  private byte @Nullable [] note;
  private long deadlineNanos;

  /** The place in line of the rank from which a receipt is due or has come. */
  private int coordinator;

  private boolean hasReceipt;

  Dispatch(LocalRank local, Topic topic) {
    this.local = local;
    this.topic = topic;
    world = local.world().group();
    stride = strideAmong(world.size());
  }

  /**
   * The line starts at rank 0 and goes round the job in steps of this length, which reach every
   * rank. Ranks tend to leave in blocks, and with steps of 1 each of the others would try to
   * connect to a whole block. The golden section spreads any part of the line evenly.
   */
  private static int strideAmong(int ranks) {
    int stride = ranks <= FEW_RANKS ? 1 : (int) (0.618 * ranks);
    while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(ranks)).equals(BigInteger.ONE)) {
      stride++;
    }
    return stride;
  }

  private long candidate() {
    return world.peer((int) ((long) coordinator * stride % world.size()));
  }

  void send(byte[] latest, long nowNanos) {
    note = latest;
    sendFrom(0, latest, nowNanos);
    if (local.bootstrap().place().lineage().parent().isPresent()) {
      try {
        tell(local.acquaintances().meetRelative(Lineage.FIRST, 0), latest);
      } catch (IOException _) {
        // The first job has ended.
      }
    }
  }

  /** Says to all that have the note that it no longer holds, by an empty one. */
  void withdraw() {
    told.forEach(peer -> local.postbox().send(peer, topic, new byte[0]));
    told.clear();
    note = null;
  }

  void onReceipt(long sender) {
    silent.remove(sender);
    hasReceipt |= sender == candidate();
  }

  /** Goes on to the next rank if the coordinator has gone or is silent. */
  void pursue(long nowNanos) {
    byte[] latest = note;
    if (latest == null || candidate() == local.id()) {
      return;
    }
    long peer = candidate();
    if (!hasReceipt && nowNanos - deadlineNanos >= 0) {
      silent.add(peer);
      sendFrom(coordinator + 1, latest, nowNanos);
    } else if (hasGone(peer) && (!hasReceipt || topic == Topic.WAITING)) {
      sendFrom(coordinator + 1, latest, nowNanos);
    }
  }

  /** The search ends at this rank at the latest. */
  private void sendFrom(int first, byte[] latest, long nowNanos) {
    for (coordinator = first; ; coordinator++) {
      long peer = candidate();
      if (peer == local.id() || !hasGone(peer)) {
        tell(peer, latest);
        if (peer == local.id() || !silent.contains(peer)) {
          break;
        }
      }
    }
    hasReceipt = false;
    deadlineNanos = nowNanos + RECEIPT_NANOS * (1 + silent.size());
  }

  private void tell(long peer, byte[] latest) {
    told.add(peer);
    local.postbox().send(peer, topic, latest);
  }

  private boolean hasGone(long peer) {
    return local.engine().inspector().endOf(peer) != null;
  }
}
