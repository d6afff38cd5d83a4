package dev.weft.fabric.engine;

import java.util.ArrayDeque;

/** Entries for operations that have ended, oldest first. Outside the engine it is only a handle. */
public final class Completions {
  final ArrayDeque<Object> entries = new ArrayDeque<>();
  final Condition nonEmpty;
  private final Watchers watchers;

  Completions(Sleepers sleepers) {
    watchers = new Watchers(sleepers);
    nonEmpty = watchers.until(() -> !entries.isEmpty());
  }

  void add(Object entry) {
    entries.addLast(entry);
    watchers.wakeOne();
  }
}
