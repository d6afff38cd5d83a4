package dev.weft.mpi.diagnosis;

import dev.weft.mpi.core.LocalRank;

/** Where the job's owner asks a rank for its statement. */
final class Reception {
  private Reception() {}

  /** Opens it until the session has closed, and returns what closes it. */
  static Runnable open(LocalRank local, Clerk clerk) {
    return () -> {};
  }
}
