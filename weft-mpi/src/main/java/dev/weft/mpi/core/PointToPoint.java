package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/** Blocking sends, receives and probes, and the steps that they share with requests. */
public final class PointToPoint {
  private PointToPoint() {}

  /** Sends the call's input. */
  public static void send(Context context, Call call, int destination, int tag, SendMode mode) {
    context.checkDestination(destination, tag);
    checkFree(context, call, destination, Context.NO_RANK);
    if (startSend(
        context,
        call.send,
        call.input.type.element().code(),
        destination,
        tag,
        mode,
        Engine.WAIT)) {
      check(context, call.send);
    }
  }

  /** Receives into the call's output. */
  public static <S> S receive(
      Context context, Call call, int source, int tag, StatusFactory<S> statuses) {
    context.checkSource(source, tag);
    checkFree(context, call, Context.NO_RANK, source);
    return startReceive(context, call.receive, source, tag, Engine.WAIT)
        ? received(context, call.receive, call.output.type, statuses)
        : fromNoRank(call.output.type, statuses);
  }

  /** Sends the input and receives the output at the same time. The two may overlap. */
  public static <S> S sendReceive(
      Context context,
      Call call,
      int destination,
      int sendTag,
      int source,
      int receiveTag,
      StatusFactory<S> statuses) {
    context.checkDestination(destination, sendTag);
    context.checkSource(source, receiveTag);
    checkFree(context, call, destination, source);
    call.separateInput();
    boolean sending =
        startSend(
            context,
            call.send,
            call.input.type.element().code(),
            destination,
            sendTag,
            SendMode.STANDARD,
            0);
    if (sending && call.send.isDone()) {
      check(context, call.send);
    }
    boolean receiving = startReceive(context, call.receive, source, receiveTag, Engine.WAIT);
    if (sending) {
      if (receiving && call.receive.failure() != null) {
        context.local.engine.cancel(call.send);
      }
      context.local.engine.await(call.send, Platform.FOREVER);
      check(context, call.send);
    }
    return receiving
        ? received(context, call.receive, call.output.type, statuses)
        : fromNoRank(call.output.type, statuses);
  }

  /** Describes the message that such a receive would take, or gives null if there is none yet. */
  public static <S> @Nullable S probe(
      Context context, Call call, int source, int tag, boolean wait, StatusFactory<S> statuses) {
    context.checkSource(source, tag);
    if (source == Context.NO_RANK) {
      return fromNoRank(TypeMap.of(Element.BYTE), statuses);
    }
    return look(context, call.receive, source, tag, /* claim= */ false, wait)
        ? probed(context, call.receive, statuses)
        : null;
  }

  private static void checkFree(Context context, Call call, int destination, int source) {
    context
        .local
        .checks()
        .checkFree(
            destination == Context.NO_RANK ? null : call.input.span,
            source == Context.NO_RANK ? null : call.output.span);
  }

  /** Returns false if the send is complete without the operation having been used. */
  static boolean startSend(
      Context context,
      Operation send,
      long signature,
      int destination,
      int tag,
      SendMode mode,
      int flags) {
    if (destination == Context.NO_RANK) {
      return false;
    }
    long peer = context.peer(destination);
    long fabricTag = context.tagAt(destination, tag);
    Latitude latitude = context.local.latitude;
    if (latitude != null) {
      mode = latitude.beforeSend(peer, mode);
    }
    Checks checks = context.local.checks();
    if (checks.isStrict) {
      checks.journal.send(peer, fabricTag);
    }
    if (mode == SendMode.BUFFERED) {
      sendCopy(context, send.buffer(), peer, fabricTag, signature);
      return false;
    }
    int synchronous = mode == SendMode.SYNCHRONOUS ? Engine.SYNCHRONOUS : 0;
    context.local.engine.send(send, peer, fabricTag, signature, flags | synchronous);
    return true;
  }

  private static void sendCopy(
      Context context, Span data, long peer, long fabricTag, long signature) {
    Operation detached = new Operation();
    Call.copy(data, new Scratch(), detached.buffer(), context.local.errors);
    context.local.engine.send(detached, peer, fabricTag, signature, Engine.DETACHED);
    if (detached.isDone()) {
      check(context, detached);
    }
  }

  /** Returns false if the receive is complete without the operation having been used. */
  static boolean startReceive(Context context, Operation receive, int source, int tag, int flags) {
    if (source == Context.NO_RANK) {
      return false;
    }
    Latitude latitude = context.local.latitude;
    if (latitude != null) {
      source = latitude.beforeReceive(context, source, tag, /* waits= */ true);
    }
    context.local.engine.receive(
        receive, context.peer(source), context.ownTag(tag), Context.ignoreMask(tag), flags);
    return true;
  }

  /** Probes, and returns whether there was a message. */
  static boolean look(
      Context context, Operation probe, int source, int tag, boolean claim, boolean wait) {
    Latitude latitude = context.local.latitude;
    if (latitude != null) {
      source = latitude.beforeReceive(context, source, tag, wait);
      if (!wait && latitude.overlooks(context, source, tag)) {
        return false;
      }
    }
    context.local.engine.probe(
        probe,
        context.peer(source),
        context.ownTag(tag),
        Context.ignoreMask(tag),
        claim,
        wait ? Engine.WAIT : 0);
    check(context, probe);
    return !probe.isCancelled();
  }

  /** Throws the error that an operation has ended in, if any. */
  public static void check(Errors errors, Operation done) {
    Failure failure = done.failure();
    if (failure != null) {
      throw errors.of(failure);
    }
  }

  static void check(Context context, Operation done) {
    if (done.failure() != null) {
      context.local.checks().onCutShort();
      check(context.local.errors, done);
    }
  }

  /** The status of a receive that is done, or the error that it ended in. */
  static <S> S received(
      Context context, Operation receive, TypeMap type, StatusFactory<S> statuses) {
    Failure failure = receive.failure();
    if (failure != null) {
      context.local.checks().onCutShort();
      throw Arrival.ofFailure(context, failure);
    }
    if (receive.isCancelled()) {
      return statuses.create(Context.ANY_SOURCE, Context.ANY_TAG, 0, type, /* cancelled= */ true);
    }
    Arrival.check(context, receive, type.element());
    return statuses.create(
        context.rankOf(receive.peer()),
        (int) receive.tag(),
        receive.length(),
        type,
        /* cancelled= */ false);
  }

  static <S> S probed(Context context, Operation probe, StatusFactory<S> statuses) {
    return statuses.create(
        context.rankOf(probe.peer()),
        (int) probe.tag(),
        probe.length(),
        TypeMap.of(Element.ofSignature(probe.signature())),
        /* cancelled= */ false);
  }

  static <S> S fromNoRank(TypeMap type, StatusFactory<S> statuses) {
    return statuses.create(Context.NO_RANK, Context.ANY_TAG, 0, type, /* cancelled= */ false);
  }
}
