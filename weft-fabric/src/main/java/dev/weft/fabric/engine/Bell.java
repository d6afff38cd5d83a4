package dev.weft.fabric.engine;

/** What one event loop has seen, and how to wake it. Outside the engine it is only a handle. */
public final class Bell {
  final Runnable ring;

  /** No count is negative, so a new loop has news and looks once before it sleeps. */
  long seen = -1;

  boolean isArmed;

  /** The action runs under the engine's lock, and must not wait. */
  public Bell(Runnable ring) {
    this.ring = ring;
  }
}
