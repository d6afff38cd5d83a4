package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;

import dev.weft.fabric.engine.Operation;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** An operation with its memory. Once it has ended, neither may change again. */
final class Errand {
  final Operation operation = new Operation();
  final MemorySegment memory;
  private final Object name;
  private final Consumer<Errand> whenDone;
  private List<Object> result;

  /** How often its completion queue has given it out. */
  int reports;

  Errand(Object name, byte[] content, boolean isNative, Consumer<Errand> whenDone) {
    this.name = name;
    this.whenDone = whenDone;
    MemorySegment heap = MemorySegment.ofArray(content);
    memory = isNative ? Arena.ofAuto().allocate(content.length).copyFrom(heap) : heap;
    operation.buffer().wrap(memory);
  }

  boolean hasSucceeded() {
    return operation.isDone() && operation.failure() == null && !operation.isCancelled();
  }

  /** False for one that a death has cut short, which may look done because it never began. */
  boolean isSettled() {
    return result != null;
  }

  byte[] bytes() {
    return memory.toArray(ValueLayout.JAVA_BYTE);
  }

  /** Looks at the result, and then spoils the memory as a program that used it again would. */
  void settle() {
    check(operation.isDone(), "%s has not ended", this);
    if (result == null) {
      whenDone.accept(this);
      memory.fill((byte) 0x5A);
      result = result();
    }
  }

  void judge() {
    settle();
    check(result.equals(result()), "%s has changed after its end", this);
    check(reports == 1, "%s has been reported %d times", this, reports);
  }

  private List<Object> result() {
    return Arrays.asList(
        operation.failure(),
        operation.isCancelled(),
        operation.length(),
        operation.signature(),
        ByteBuffer.wrap(bytes()));
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
