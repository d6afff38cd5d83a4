package dev.weft.mpi.window;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Shape;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.memory.Strip;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/** An access, a lock or an unlock, from its call until its buffers are free. It is used again. */
final class Access {
  final Span source = new Span();
  final Span result = new Span();

  int verb;
  Operator operator = Operator.NO_OP;
  Ending ending = Ending.FLUSH;

  /** Whether it is a put or a get, whose elements need not each be seen whole. */
  boolean isPlain;

  /** The bits that a swap expects. */
  long expected;

  // Where it goes in the target's window. Without a shape the bytes lie side by side.
  TypeMap type = TypeMap.of(Element.BYTE);
  @Nullable Shape shape;
  long offset;
  long length;

  /** How many of its bytes have been put into batches. */
  long batched;

  /** Its lane's queue, and each batch that will still touch it. */
  int users;

  @Nullable Operation request;
  @Nullable MpiException failure;

  /** Whether it tried for a lock, and would have had to wait. */
  boolean foundBusy;

  /** Whether a simulation keeps it at its origin until it is flushed. */
  boolean isDeferred;

  /** Makes this a new access of no bytes. */
  void reset(int verb, Operator operator, Ending ending) {
    isDeferred = false;
    this.verb = verb;
    this.operator = operator;
    this.ending = ending;
    length = batched = 0;
    failure = null;
    isPlain = foundBusy = false;
  }

  boolean isAboutLock() {
    return verb >= Page.LOCK_EXCLUSIVE;
  }

  boolean asksForLock() {
    return isAboutLock() && verb != Page.UNLOCK;
  }

  boolean sends() {
    return operator != Operator.NO_OP;
  }

  boolean fetches() {
    return verb == Page.FETCH || verb == Page.SWAP;
  }

  /** The bytes that must stay in one command, so that no rank sees half an element. */
  long unitBytes() {
    boolean onlyCopies = operator == Operator.REPLACE || operator == Operator.NO_OP;
    return (onlyCopies && type.pairValue() != null ? Operator.MIN_LOCATION : operator)
        .unitBytes(type);
  }

  /** Where in the window the bytes from a position on lie. */
  void stripAt(long position, Strip strip) {
    if (shape == null) {
      strip.setRun(offset + position, length - position);
    } else {
      shape.stripAt(position, strip);
      strip.offset += offset;
    }
  }
}
