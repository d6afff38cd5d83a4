package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.PeerId;

/** An engine, with calls that make their own operations. */
record Member(Engine engine) {
  /** A bit that only fences have in their tags. */
  static final long FENCE = Long.MIN_VALUE;

  static Operation over(Object memory) {
    Operation operation = new Operation();
    assertThat(operation.buffer().wrap(memory)).isEqualTo(Span.Wrapping.DONE);
    return operation;
  }

  Operation send(long destination, long tag, Object memory, int flags) {
    Operation send = over(memory);
    engine.send(send, destination, tag, ~tag, flags);
    return send;
  }

  Operation receive(long source, long tag, Object memory) {
    return receive(source, tag, 0, memory);
  }

  Operation receive(long source, long tag, long ignore, Object memory) {
    Operation receive = over(memory);
    engine.receive(receive, source, tag, ignore, 0);
    return receive;
  }

  Operation probe(long source, long tag, long ignore, boolean claim, int flags) {
    Operation probe = new Operation();
    engine.probe(probe, source, tag, ignore, claim, flags);
    return probe;
  }

  Operation receiveClaimed(Operation claim, Object memory) {
    Operation receive = over(memory);
    engine.receiveClaimed(receive, claim.takeClaimed(), 0);
    return receive;
  }

  void sendNumber(long destination, long tag, long number) {
    succeed(send(destination, tag, new long[] {number}, Engine.WAIT));
  }

  /** Has no timeout, which could hide a lost wake-up. */
  long receiveNumber(long source, long tag) {
    long[] number = {-1};
    Operation receive = over(number);
    engine.receive(receive, source, tag, 0, Engine.WAIT);
    succeed(receive);
    return number[0];
  }

  /** Returns once all that this member has sent to the other has arrived there. */
  void fence(Member other, long otherId) {
    Operation send = send(otherId, FENCE, new byte[0], 0);
    other.succeed(other.receive(PeerId.ANY, FENCE, new byte[0]));
    succeed(send);
  }

  /** Waits for an operation to end in any way, and not because the wait's own time ran out. */
  Operation finish(Operation operation) {
    long started = System.nanoTime();
    assertThat(engine.await(operation, Threads.PATIENCE_NANOS)).as("done").isTrue();
    assertThat(System.nanoTime() - started).as("woken").isLessThan(Threads.PATIENCE_NANOS);
    return operation;
  }

  Operation succeed(Operation operation) {
    assertThat(finish(operation).failure()).isNull();
    assertThat(operation.isCancelled()).as("cancelled").isFalse();
    return operation;
  }

  void assertFails(Operation operation, Failure.Kind kind) {
    assertThat(finish(operation).failure()).isNotNull().extracting(Failure::kind).isEqualTo(kind);
  }
}
