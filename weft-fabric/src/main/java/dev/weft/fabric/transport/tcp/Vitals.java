package dev.weft.fabric.transport.tcp;

/**
 * What the kernel has heard from the host at the other end of a connection.
 *
 * @param signs a number that changes whenever that host is heard from
 * @param isAnswerOwed whether it has been sent something since, which it must acknowledge
 */
record Vitals(long signs, boolean isAnswerOwed) {
  /** For a system that does not tell. */
  static final Vitals UNKNOWN = new Vitals(0, /* isAnswerOwed= */ false);
}
