package dev.weft.mpi.core;

/** The checks of how a program uses MPI that reach beyond one call. */
public final class Checks {
  Checks(LocalRank local) {}

  /** Comes once, before the rank leaves the job. If it throws, the rank leaves all the same. */
  void beforeClose() {}
}
