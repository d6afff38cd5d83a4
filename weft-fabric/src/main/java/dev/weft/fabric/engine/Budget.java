package dev.weft.fabric.engine;

/**
 * Bounds the payload that this endpoint holds for messages that have no receive. Between them,
 * peers' allowances may grow by half of the budget; the rest is spare, for messages that are
 * pulled.
 */
final class Budget {
  private static final long LARGEST_DEFAULT = 64 << 20;
  private static final long LARGEST_FIRST_ALLOWANCE = 64 * 1024;

  private final long total;

  /**
   * The sum of all growth. First allowances lie outside the budget, or idle peers would use it up.
   */
  private long allowances;

  private long pulled;

  private Budget(long total) {
    this.total = total;
  }

  /** A budget of this size, or for a negative one, of a size that suits the heap. */
  static Budget of(long bytes) {
    return new Budget(
        bytes >= 0 ? bytes : Math.min(LARGEST_DEFAULT, Runtime.getRuntime().maxMemory() / 4));
  }

  /** What every peer may send before it has asked for anything. */
  long firstAllowance() {
    return Math.min(LARGEST_FIRST_ALLOWANCE, total / 1024);
  }

  /** Whether a peer that has been heard from before still has this much credit. */
  boolean covers(Peer peer, long cost) {
    return peer.spent + cost <= peer.allowance;
  }

  /** Charges a peer for an eager message, and returns false if it had no such credit. */
  boolean charge(Peer peer, long cost) {
    open(peer);
    boolean covered = covers(peer, cost);
    peer.spent += covered ? cost : 0;
    return covered;
  }

  /** Notes that an eager message has been received, and returns the credit to send back now. */
  long release(Peer peer, long cost) {
    if (peer.gone != null) {
      peer.spent -= cost;
      retire(peer);
      return 0;
    }
    peer.owed += cost;
    return peer.owed > peer.allowance / 2 ? settle(peer) : 0;
  }

  /** Answers a peer that lacked credit for a message, and returns the credit to send it. */
  long grow(Peer peer, long cost) {
    open(peer);
    long growth = Math.max(0, Math.min(2 * cost, Math.min(total / 2 - allowances, spare())));
    allowances += growth;
    peer.allowance += growth;
    return growth + settle(peer);
  }

  /** Takes back the allowance of a peer that has gone, but for what its waiting messages hold. */
  void retire(Peer peer) {
    open(peer);
    settle(peer);
    long kept = Math.max(firstAllowance(), peer.spent);
    allowances -= peer.allowance - kept;
    peer.allowance = kept;
  }

  /** Whether a message is small enough to wait for spare budget without holding up others. */
  boolean couldHold(long length) {
    return length <= total / 2 && Frames.cost(length) <= total / 2;
  }

  boolean reserve(long length) {
    if (Frames.cost(length) > spare()) {
      return false;
    }
    pulled += Frames.cost(length);
    return true;
  }

  void unreserve(long length) {
    pulled -= Frames.cost(length);
  }

  private long spare() {
    return total - allowances - pulled;
  }

  private void open(Peer peer) {
    if (peer.allowance < 0) {
      peer.allowance = firstAllowance();
    }
  }

  private static long settle(Peer peer) {
    long owed = peer.owed;
    peer.spent -= owed;
    peer.owed = 0;
    return owed;
  }
}
