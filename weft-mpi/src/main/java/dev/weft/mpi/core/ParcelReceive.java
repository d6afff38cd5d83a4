package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The receive of a parcel of any length. It takes its place in matching like any other receive, and
 * gets its memory only when a message has matched.
 */
public final class ParcelReceive extends Transfer {
  private final int source;
  private final int tag;
  private final long mostBytes;

  /** Set under the engine's lock. Null if nothing has matched, or the message was dropped. */
  private @Nullable MemorySegment memory;

  /** A request that is not yet started. */
  public ParcelReceive(Context context, int source, int tag) {
    this(context, source, tag, context.local.settings().number(Setting.OBJECT_SIZE));
    context.checkUsable();
    context.checkSource(source, tag);
  }

  /** One that a routine will post. It checks nothing, and so does not throw. */
  public static ParcelReceive ofRoutine(Context context, int source, int tag) {
    return new ParcelReceive(
        context, source, tag, context.local.settings().number(Setting.OBJECT_SIZE));
  }

  private ParcelReceive(Context context, int source, int tag, long mostBytes) {
    super(context, new Operation(), TypeMap.of(Element.OBJECT));
    this.source = source;
    this.tag = tag;
    this.mostBytes = mostBytes;
    operation.takeBufferFrom(this::makeRoom);
  }

  /** Receives at once, in place of a start and a wait, and returns the status. */
  public <S> S receive(StatusFactory<S> statuses) {
    post(Engine.WAIT);
    return outcome(statuses);
  }

  /** Posts it for a routine, in place of a start. Once the operation is done it has a status. */
  public Operation postThrough(Port port) {
    port.receive(operation, context.peer(source), context.ownTag(tag), Context.ignoreMask(tag), 0);
    return operation;
  }

  /** The status of a receive that a routine has posted, or the error that it ended in. */
  public <S> S statusOfPosted(StatusFactory<S> statuses) {
    return outcome(statuses);
  }

  /** What has come, once there is a status. Null if it was cancelled, or from no rank. */
  public @Nullable Parcel parcel() {
    return memory == null ? null : new Parcel(memory, countOf(operation), sender(), null);
  }

  /** The count of the parcel that a probe with this call has just found. */
  public static int probedCount(Call call) {
    return countOf(call.receive);
  }

  private static int countOf(Operation matched) {
    return (int) (matched.signature() >>> Integer.SIZE);
  }

  @Override
  protected void begin() {
    post(0);
  }

  private void post(int flags) {
    memory = null;
    operation.buffer().clear();
    PointToPoint.startReceive(context, operation, source, tag, flags);
  }

  private void makeRoom(Span buffer, long length) {
    MemorySegment room = isParcel() && fits() ? Parcel.allocate(length) : null;
    if (room != null) {
      buffer.wrap(room);
    }
    memory = room;
  }

  private boolean isParcel() {
    return Element.ofSignature(operation.signature()) == Element.OBJECT;
  }

  private boolean fits() {
    return operation.length() <= mostBytes;
  }

  @Override
  boolean mustBeCompleted() {
    return source != Context.NO_RANK;
  }

  @Override
  long trait() {
    return ~tag;
  }

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
    if (source == Context.NO_RANK) {
      return PointToPoint.fromNoRank(type, statuses);
    }
    if (memory == null && operation.failure() == null && !operation.isCancelled()) {
      throw dropped();
    }
    return PointToPoint.received(context, operation, type, statuses);
  }

  private RuntimeException dropped() {
    String got =
        "got "
            + Element.ofSignature(operation.signature()).measure(operation.length())
            + " from "
            + sender()
            + " with tag "
            + (int) operation.tag();
    if (!isParcel()) {
      return context.local.errors.of(ErrorClass.TYPE, "expects an object, but " + got);
    }
    return fits()
        ? context.local.errors.of(ErrorClass.MEMORY, got + ", but the heap has no room for it")
        : context.local.errors.of(
            ErrorClass.OBJECT,
            got + ", but " + Setting.OBJECT_SIZE.flag() + " is " + Element.BYTE.count(mostBytes));
  }

  private String sender() {
    return context.describe(context.rankOf(operation.peer()));
  }
}
