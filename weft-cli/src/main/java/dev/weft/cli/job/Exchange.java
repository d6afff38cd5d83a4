package dev.weft.cli.job;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What the ranks of a job share at start-up: who has joined, their values, and the fence. */
final class Exchange {
  private record Key(int rank, String name) {}

  private final int size;
  private final BitSet joined = new BitSet();
  private final BitSet left = new BitSet();
  private final BitSet lost = new BitSet();
  private final Map<Key, String> values = new HashMap<>();
  private int arrivals;
  private long fencesPassed;
  private boolean abandoned;

  Exchange(int size) {
    this.size = size;
  }

  int size() {
    return size;
  }

  /** Whether this is the first process to claim the rank. */
  synchronized boolean join(int rank) {
    boolean first = !joined.get(rank);
    joined.set(rank);
    return first;
  }

  synchronized void put(int rank, String name, String value) {
    values.put(new Key(rank, name), value);
  }

  synchronized Optional<String> get(int rank, String name) {
    return Optional.ofNullable(values.get(new Key(rank, name)));
  }

  /** Returns when every rank has called it. */
  synchronized void fence() throws IOException, InterruptedException {
    long mine = fencesPassed;
    if (++arrivals == size) {
      arrivals = 0;
      fencesPassed++;
      notifyAll();
    }
    while (fencesPassed == mine) {
      if (abandoned) {
        throw new IOException("the job has ended");
      }
      wait();
    }
  }

  /** Fails every fence, since the ranks that it waits for will never come. */
  synchronized void abandon() {
    abandoned = true;
    notifyAll();
  }

  synchronized void leave(int rank) {
    left.set(rank);
  }

  /** Whether a rank has closed its session. */
  synchronized boolean hasLeft(int rank) {
    return left.get(rank);
  }

  /**
   * Gives a rank up for dead, unless it has closed its session, and returns whether it is given up.
   */
  synchronized boolean lose(int rank) {
    if (!left.get(rank)) {
      lost.set(rank);
    }
    return lost.get(rank);
  }

  synchronized boolean isLost(int rank) {
    return lost.get(rank);
  }
}
