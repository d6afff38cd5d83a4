package dev.weft.fabric;

import dev.weft.fabric.engine.Message;
import dev.weft.fabric.engine.Operation;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A message that {@link Endpoint#claim} has taken. Receive it or discard it, once. */
public final class ClaimedMessage {
  private final Endpoint endpoint;
  private final Envelope envelope;
  private final AtomicReference<@Nullable Message> message;
  private final int flags;

  ClaimedMessage(Endpoint endpoint, Envelope envelope, Message message, int flags) {
    this.endpoint = endpoint;
    this.envelope = envelope;
    this.message = new AtomicReference<>(message);
    this.flags = flags;
  }

  /** Its sender, tag and length. */
  public Envelope envelope() {
    return envelope;
  }

  /** Starts to receive it, as {@link Endpoint#receive} would. */
  public Request receive(MemorySegment buffer) {
    return take(Arguments.writable(buffer));
  }

  /** Drops it. To its sender that is the same as receiving it. */
  public void discard() {
    take(new Operation());
  }

  private Request take(Operation operation) {
    Message claimed = message.getAndSet(null);
    if (claimed == null) {
      throw new IllegalStateException(
          "the message of " + envelope + " has been received or discarded already");
    }
    return new Request(endpoint, operation, new Job.ReceiveClaimed(envelope.peer(), claimed, flags))
        .start();
  }
}
