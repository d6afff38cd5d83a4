package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Message;
import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A message that a matched probe has taken out of matching, and that may be received once.
 *
 * @param <S> the face's status
 */
public final class Claim<S> {
  private final Context context;
  private final StatusFactory<S> statuses;
  private final S status;

  /** Null for the empty message from no rank. */
  private final @Nullable Message message;

  private final AtomicBoolean taken = new AtomicBoolean();

  private Claim(Context context, StatusFactory<S> statuses, S status, @Nullable Message message) {
    this.context = context;
    this.statuses = statuses;
    this.status = status;
    this.message = message;
  }

  /** Claims the message that such a receive would take, or gives null if there is none yet. */
  public static <S> @Nullable Claim<S> probe(
      Context context, Call call, int source, int tag, boolean wait, StatusFactory<S> statuses) {
    context.checkSource(source, tag);
    if (source == Context.NO_RANK) {
      return new Claim<>(
          context, statuses, PointToPoint.fromNoRank(TypeMap.of(Element.BYTE), statuses), null);
    }
    Operation probe = call.receive;
    if (!PointToPoint.look(context, probe, source, tag, /* claim= */ true, wait)) {
      return null;
    }
    return new Claim<>(
        context, statuses, PointToPoint.probed(context, probe, statuses), probe.takeClaimed());
  }

  public S status() {
    return status;
  }

  public boolean isFromNoRank() {
    return message == null;
  }

  public Context context() {
    return context;
  }

  /** Starts the call that receives the message, even if its communicator has been freed since. */
  public Call begin() {
    context.local.checkOpen();
    return context.local.call();
  }

  /** Receives into the call's output. */
  public S receive(Call call) {
    return start(call.receive, Engine.WAIT)
        ? PointToPoint.received(context, call.receive, call.output.type, statuses)
        : PointToPoint.fromNoRank(call.output.type, statuses);
  }

  /** Starts to receive into the call's output. */
  public Transfer startReceive(Call call) {
    return MessageTransfer.ofClaim(this, call).start();
  }

  /** Returns false if the receive is complete without the operation having been used. */
  boolean start(Operation receive, int flags) {
    if (taken.getAndSet(true)) {
      throw context.local.errors.of(
          ErrorClass.REQUEST, "was given a message that has been received already");
    }
    if (message != null) {
      context.local.engine.receiveClaimed(receive, message, flags);
    }
    return message != null;
  }
}
