package dev.weft.mpi.trace;

import java.util.ArrayList;
import java.util.List;

/** Decides what to write of a rank's events, and remembers those that have yet to end. */
final class Scribe {
  /** The least time between two signs of life. It grows, so that a long wait costs little. */
  private static final long BEAT_NANOS = 100_000_000;

  private static final int BEATS_A_SILENCE = 16;

  private final ChromeEvents events;
  private final List<Entry> underWay = new ArrayList<>();
  private long lastNewsNanos;
  private long lastBeatNanos;
  private int lastCount;

  Scribe(ChromeEvents events) {
    this.events = events;
  }

  /**
   * The text of all that is new. The batch has been taken before any end is looked at, so nothing
   * seems to be inside something that had ended before it began.
   */
  String describe(List<Entry> batch, long lost, long nowNanos) {
    boolean hasNews = underWay.removeIf(this::endIfOver) || !batch.isEmpty();
    for (Entry entry : batch) {
      long endNanos = entry.endNanos;
      if (entry.what instanceof Connection) {
        events.instant(entry);
      } else if (endNanos != Entry.UNDER_WAY) {
        events.whole(entry, endNanos);
      } else {
        events.begin(entry);
        underWay.add(entry);
      }
    }
    if (lost > 0) {
      events.loss(lost, nowNanos);
    }
    if (hasNews) {
      lastNewsNanos = nowNanos;
    }
    beat(nowNanos);
    return events.take();
  }

  private boolean endIfOver(Entry entry) {
    long endNanos = entry.endNanos;
    if (endNanos != Entry.UNDER_WAY) {
      events.end(entry, endNanos);
    }
    return endNanos != Entry.UNDER_WAY;
  }

  /**
   * A viewer draws what never ended up to the last event, so a stuck rank must go on making some.
   */
  private void beat(long nowNanos) {
    long pauseNanos = Math.max(BEAT_NANOS, (nowNanos - lastNewsNanos) / BEATS_A_SILENCE);
    int count = underWay.size();
    if (count != lastCount || (count > 0 && nowNanos - lastBeatNanos >= pauseNanos)) {
      events.counter("under way", count, nowNanos);
      lastCount = count;
      lastBeatNanos = nowNanos;
    }
  }
}
