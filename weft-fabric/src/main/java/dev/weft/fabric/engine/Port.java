package dev.weft.fabric.engine;

/** The calls that start messages, as {@link Engine} describes them. A routine has its own. */
public interface Port {
  void send(Operation send, long destination, long tag, long signature, int flags);

  void receive(Operation receive, long source, long tag, long ignore, int flags);

  void cancel(Operation operation);
}
