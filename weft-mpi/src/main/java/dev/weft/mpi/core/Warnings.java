package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.CallSite;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Tells the user of doubtful use: once for each line and kind of doubt, in the whole job. */
final class Warnings {
  private static final int MOST = 20;

  /** Of the names by which ranks find out who is first. */
  private static final String NAME_PREFIX = "weft-warning:";

  private final LocalRank local;
  private final Pace pace;
  private final Set<String> given = ConcurrentHashMap.newKeySet();

  Warnings(LocalRank local) {
    this.local = local;
    pace = new Pace(local.platform());
  }

  /** Whether to find the line of a doubt, which a hot loop must not do each time. Never waits. */
  boolean isWorthALook(long trait, long detail) {
    return pace.admits(trait, detail) && given.size() <= MOST;
  }

  /** Warns of the current call. The predicate completes a sentence whose subject is that. */
  void ofCall(ErrorClass about, Supplier<String> predicate) {
    CallSite site = CallSite.here();
    give(about + " " + site, () -> site + " " + predicate.get());
  }

  /**
   * Gives a warning, unless some rank has.
   *
   * @param subject the same for all warnings that count as one
   */
  void give(String subject, Supplier<String> sentence) {
    if (given.size() > MOST || !given.add(subject)) {
      return;
    }
    if (given.size() > MOST) {
      local
          .bootstrap()
          .note("warning: a rank has more than " + MOST + " warnings, and leaves out the rest");
    } else if (isFirstInJob(NAME_PREFIX + subject)) {
      local
          .bootstrap()
          .note("warning: " + local.acquaintances.name(local.id) + ": " + sentence.get());
    }
  }

  /** The launcher's names serve as a lock that needs no other rank, which may have left. */
  private boolean isFirstInJob(String name) {
    try {
      local.bootstrap().publish(name, "given");
      return true;
    } catch (IOException refused) {
      try {
        return local.bootstrap().lookUp(name).isEmpty();
      } catch (IOException noNames) {
        return true;
      }
    }
  }
}
