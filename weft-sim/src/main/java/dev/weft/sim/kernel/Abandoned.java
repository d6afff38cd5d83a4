package dev.weft.sim.kernel;

/** Unwinds the threads of a simulation that is over, so that they can be collected. */
public final class Abandoned extends Error {
  private static final long serialVersionUID = 1;

  Abandoned() {
    super("the simulation is over", null, false, false);
  }
}
