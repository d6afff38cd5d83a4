package dev.weft.mpi.survive;

/** What the protocols need of a network. */
public interface Post {
  /** Does not wait. Letters to one peer arrive in order, unless one of the two goes first. */
  void send(long peer, Letter letter);

  /**
   * Whether a peer has died or closed its session. That is never taken back. If it goes later, the
   * protocol that has asked is advanced again.
   */
  boolean isGone(long peer);
}
