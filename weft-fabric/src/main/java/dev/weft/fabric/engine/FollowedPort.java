package dev.weft.fabric.engine;

/** A routine's port while an {@link Observer} follows it. */
record FollowedPort(Port port, Observer.Follower follower) implements Port {
  @Override
  public void send(Operation send, long destination, long tag, long signature, int flags) {
    follower.onMessage(tag);
    port.send(send, destination, tag, signature, flags);
  }

  @Override
  public void receive(Operation receive, long source, long tag, long ignore, int flags) {
    follower.onMessage(tag);
    port.receive(receive, source, tag, ignore, flags);
  }

  @Override
  public void cancel(Operation operation) {
    port.cancel(operation);
  }
}
