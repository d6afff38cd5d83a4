package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;

/** Finds memory for a receive that was posted without knowing how long its message is. */
public interface Room {
  /**
   * Points the buffer at memory for a message that has just matched. If it leaves the buffer empty,
   * the message is dropped. It runs under the engine's lock, and must not throw.
   */
  void make(Span buffer, long length);
}
