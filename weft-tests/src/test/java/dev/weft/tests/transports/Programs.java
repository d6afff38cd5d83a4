package dev.weft.tests.transports;

import dev.weft.fabric.Endpoint;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the programs of these tests share with the tests. */
final class Programs {
  private Programs() {}

  /** Opens an endpoint with settings of the form NAME=VALUE, separated by spaces. */
  static Endpoint open(String settings) {
    return Endpoint.open(
        Stream.of(settings.split(" "))
            .map(word -> word.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
  }

  static MemorySegment room(long bytes) {
    return Arena.ofAuto().allocate(bytes, Long.BYTES);
  }

  /** Native memory with the same random bytes for the same length. */
  static MemorySegment sample(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return room(length).copyFrom(MemorySegment.ofArray(bytes));
  }

  /** Waits until the test says to go on, or has gone. */
  static void awaitEndOfInput() throws IOException {
    System.in.readAllBytes();
  }
}
