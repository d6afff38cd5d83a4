package dev.weft.mpi.core;

import dev.weft.fabric.engine.Observer;

/** Turns what a rank does into events. */
public final class Tracing implements Observer {
  /** The rank has no engine and no communicators yet. All ranks of the job then pass a fence. */
  Tracing(LocalRank local) {}

  /** The calling thread has entered a blocking collective. */
  void onEnter(Context context, long signature) {}

  void onLeave(Context context) {}

  /** Follows the closing of the engine. It may come twice. */
  void close() {}
}
