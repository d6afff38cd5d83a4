package dev.weft.fabric.transport.library;

/**
 * Decides when the library no longer reaches a peer that TCP does. Some libraries retry for ever.
 * Time alone proves nothing, as the peer may be stopped. It must answer on its lifeline, look after
 * look, while nothing arrives.
 */
final class Stall {
  static final int LOOKS = 10;

  private long progressSeen;
  private int strikes;
  private boolean awaitsAnswer;

  /** Returns whether to ask the peer now. */
  boolean look(long progress) {
    boolean isStill = !notes(progress);
    boolean asks = isStill && !awaitsAnswer;
    awaitsAnswer |= asks;
    return asks;
  }

  /** Returns whether to give up. */
  boolean onAnswer(long progress) {
    awaitsAnswer = false;
    return !notes(progress) && ++strikes >= LOOKS;
  }

  private boolean notes(long progress) {
    boolean isNew = progress != progressSeen;
    progressSeen = progress;
    strikes = isNew ? 0 : strikes;
    return isNew;
  }
}
