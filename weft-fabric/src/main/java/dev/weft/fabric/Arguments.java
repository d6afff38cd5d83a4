package dev.weft.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** The checks that come before anything is sent. */
final class Arguments {
  private Arguments() {}

  /** A new operation over memory that any thread may read. */
  static Operation readable(MemorySegment memory) {
    Objects.requireNonNull(memory, "memory");
    if (!memory.scope().isAlive()) {
      throw new IllegalStateException("the memory's arena has been closed");
    }
    if (Span.isConfined(memory)) {
      throw new IllegalArgumentException(
          "the memory is confined to one thread, but any may move the data: take it from Arena.ofAuto or Arena.ofShared");
    }
    Operation operation = new Operation();
    if (operation.buffer().wrap(memory) != Span.Wrapping.DONE) {
      throw new IllegalStateException("the memory's arena has been closed");
    }
    return operation;
  }

  static Operation writable(MemorySegment memory) {
    Operation operation = readable(memory);
    if (memory.isReadOnly()) {
      throw new IllegalArgumentException("the buffer is read-only");
    }
    return operation;
  }

  static Match own(Match match, Endpoint endpoint) {
    Peer source = Objects.requireNonNull(match, "match").from;
    if (source != null && !source.endpoint.equals(endpoint)) {
      throw new IllegalArgumentException(
          source + " is a peer of " + source.endpoint + ", not of " + endpoint);
    }
    return match;
  }

  /** A negative timeout is zero, and one of centuries never expires. */
  static long nanos(Duration timeout) {
    return Math.max(0, TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(timeout, "timeout")));
  }

  static void resolved(InetSocketAddress address) {
    if (Objects.requireNonNull(address, "address").isUnresolved()) {
      throw new IllegalArgumentException("the host " + address.getHostString() + " is unknown");
    }
  }

  static byte[] secret(String secret) {
    if (Objects.requireNonNull(secret, "secret").isEmpty()) {
      throw new IllegalArgumentException("the secret is empty");
    }
    return secret.getBytes(UTF_8);
  }
}
