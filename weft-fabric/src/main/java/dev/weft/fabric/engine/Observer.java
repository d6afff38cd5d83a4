package dev.weft.fabric.engine;

/** Hears what an engine does, for a trace. It is called under the engine's lock. */
public interface Observer {
  /** Hears nothing. */
  Observer NONE = new Observer() {};
}
