package dev.weft.sim.kernel;

/** A simulated thread. Only the thread that has the turn touches it. */
final class Fiber {
  final int id;
  final SimProcess process;
  final Thread thread;

  /** Counts its waits, so that the alarm of an earlier one does not end a later one. */
  long waits;

  boolean isParked;
  boolean hasPermit;
  boolean hasStarted;

  /** How often it has been told that the simulation is over. */
  int refusals;

  Fiber(int id, SimProcess process, Thread thread) {
    this.id = id;
    this.process = process;
    this.thread = thread;
  }
}
