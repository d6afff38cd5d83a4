package dev.weft.fabric.engine;

import java.util.ArrayDeque;

/**
 * Counts whatever could change what an event loop sees: a completion, a message that arrives or is
 * claimed, an entry taken from a queue, a remote write, a peer that comes or goes. A loop may sleep
 * only if the count stands where it stood at the loop's last attempt.
 */
final class News {
  final Watchers ofAnything;
  final Watchers ofContacts;
  private final ArrayDeque<Bell> armed = new ArrayDeque<>();
  private long count;

  /** Spares the hot path the rest, in a process that has no event loop. */
  private boolean hasBells;

  News(Sleepers sleepers) {
    ofAnything = new Watchers(sleepers);
    ofContacts = new Watchers(sleepers);
  }

  void happened() {
    count++;
    if (hasBells) {
      ring();
    }
  }

  void ofContact() {
    ofContacts.wakeAll();
    happened();
  }

  private void ring() {
    ofAnything.wakeAll();
    for (Bell bell; (bell = armed.pollFirst()) != null; ) {
      bell.isArmed = false;
      bell.ring.run();
    }
  }

  /** Whether anything has happened since this was last asked for the bell. */
  boolean take(Bell bell) {
    hasBells = true;
    boolean fresh = has(bell);
    bell.seen = count;
    return fresh;
  }

  boolean has(Bell bell) {
    return bell.seen != count;
  }

  void arm(Bell bell) {
    if (!bell.isArmed) {
      bell.isArmed = true;
      armed.addLast(bell);
    }
  }

  boolean hasArmedBell() {
    return !armed.isEmpty();
  }
}
