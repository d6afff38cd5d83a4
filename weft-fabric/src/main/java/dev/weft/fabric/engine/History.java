package dev.weft.fabric.engine;

import java.util.ArrayList;
import java.util.List;

/** The last few sends, receives and probes that the application has started. */
final class History {
  private static final int ENTRIES = 32;
  private static final int WORDS = 4;

  private final long[] ring = new long[ENTRIES * WORDS];
  private long count;

  /**
   * Adds an entry in place of the oldest.
   *
   * @param detail a send's signature, or else the ignore mask
   */
  void add(int role, long peer, long tag, long detail) {
    int at = offset(count++);
    ring[at] = role;
    ring[at + 1] = peer;
    ring[at + 2] = tag;
    ring[at + 3] = detail;
  }

  /** A loop that probes must not push out all that led up to it. */
  void addUnlessRepeated(int role, long peer, long tag, long detail) {
    int at = offset(count - 1);
    if (ring[at] != role || ring[at + 1] != peer || ring[at + 2] != tag) {
      add(role, peer, tag, detail);
    }
  }

  /** Oldest first. */
  List<Snapshot.Item> items() {
    List<Snapshot.Item> items = new ArrayList<>();
    for (long i = Math.max(0, count - ENTRIES); i < count; i++) {
      int at = offset(i);
      items.add(Snapshot.Item.past((int) ring[at], ring[at + 1], ring[at + 2], ring[at + 3]));
    }
    return items;
  }

  private static int offset(long entry) {
    return ((int) entry & (ENTRIES - 1)) * WORDS;
  }
}
