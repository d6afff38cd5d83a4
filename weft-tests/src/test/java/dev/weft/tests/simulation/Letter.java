package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;

import dev.weft.fabric.engine.Operation;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One message of {@link Traffic}, and what has become of it. Its number is its signature. */
final class Letter {
  /** The part of a tag that a receive may ignore. */
  static final long LOW_BITS = 0xFFFF;

  final int number;
  final Worker from;
  final Worker to;
  final int length;

  /** Whether both sides try to cancel it. */
  final boolean isWithdrawn;

  Errand send;
  int receipts;

  Letter(int number, Worker from, Worker to, int length, boolean isWithdrawn) {
    this.number = number;
    this.from = from;
    this.to = to;
    this.length = length;
    this.isWithdrawn = isWithdrawn;
  }

  /** The same for all letters between two threads, so that only their order tells them apart. */
  long stream() {
    return (isWithdrawn ? ~number : from.number * 64L + to.number) << 16;
  }

  static byte[] bytes(int seed, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  /** Takes a receive that has succeeded. */
  void onReceipt(Operation receive, byte[] arrived) {
    check(++receipts == 1, "%s has arrived twice", this);
    check(receive.peer() == from.node.id, "%s has the wrong sender", this);
    check(receive.length() == length, "%s has arrived with %d bytes", this, receive.length());
    int fits = Math.min(length, arrived.length);
    check(
        Arrays.equals(arrived, 0, fits, bytes(number, length), 0, fits),
        "%s has arrived with other bytes",
        this);
  }

  void judge(boolean isHasty) {
    if (send == null || !send.operation.isDone()) {
      return;
    }
    check(!send.operation.isCancelled() || receipts == 0, "%s was cancelled, and arrived", this);
    // A withdrawn one is looked for only by the audit.
    boolean isOwed =
        send.hasSucceeded()
            && from.node.hasClosedInOrder
            && to.node.fate == Traffic.Fate.STAYS
            && !(isWithdrawn && isHasty);
    check(!isOwed || receipts == 1, "%s was sent, and never arrived", this);
  }

  @Override
  public String toString() {
    return "message %d of %d bytes from %s to %s".formatted(number, length, from, to);
  }
}
