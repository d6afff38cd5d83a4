package dev.weft.tests.fabric;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.fabric.Doorbell;
import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;

/** A sender that runs ahead, and a receiver that measures itself before it receives. */
final class Flood {
  private static final Duration PATIENCE = Duration.ofSeconds(50);
  private static final long AHEAD = 1L << 30;
  private static final long DATA = 1;

  private Flood() {}

  /** With no arguments, receives. The sender takes a size, and "awaited" or "unawaited". */
  public static void main(String[] arguments) throws IOException {
    try (Endpoint endpoint = Endpoint.open()) {
      if (arguments.length == 0) {
        receive(endpoint);
      } else {
        send(endpoint, Integer.parseInt(arguments[0]), arguments[1].equals("awaited"));
      }
    }
  }

  private static void send(Endpoint endpoint, int size, boolean awaited) {
    String[] words = IO.readln().split(" ", -1);
    Peer peer = endpoint.peer(words[0]);
    MemorySegment data = Arena.ofAuto().allocate(size).fill((byte) 1);
    Request last;
    long count = 0;
    do {
      last = peer.send(data, DATA);
    } while (++count * size < AHEAD && !(awaited && stalls(peer, last)));
    // A way round the flood, and one that needs no receive, which would draw the flood in.
    try (Endpoint side = Endpoint.open()) {
      side.peer(words[0])
          .region(HexFormat.of().parseHex(words[1]))
          .getAndSet(0, count)
          .await(PATIENCE);
    }
    endpoint.receive(MemorySegment.NULL, Match.untagged().from(peer)).await(PATIENCE);
  }

  /** Counts round trips and not time, so that a slow receiver is not taken for a full one. */
  private static boolean stalls(Peer peer, Request send) {
    for (int roundTrips = 0; roundTrips < 100 && !send.isDone(); roundTrips++) {
      peer.flush().await(PATIENCE);
    }
    return !send.isDone();
  }

  /** Prints how many messages were waiting, the growth in bytes, and how many then arrived. */
  private static void receive(Endpoint endpoint) throws IOException {
    long held = heldBytes();
    long resident = residentBytes();
    MemorySegment cell = Arena.ofAuto().allocate(JAVA_LONG);
    IO.println(endpoint.address() + " " + HexFormat.of().formatHex(endpoint.register(cell).key()));
    long count;
    try (Doorbell doorbell = endpoint.newDoorbell()) {
      while ((count = (long) JAVA_LONG.varHandle().getVolatile(cell, 0L)) == 0) {
        doorbell.await(PATIENCE);
      }
    }
    Peer sender = endpoint.peek(Match.tag(DATA), PATIENCE).orElseThrow().peer();
    IO.println("messages=" + count);
    IO.println("held=" + (heldBytes() - held));
    IO.println("resident=" + (residentBytes() - resident));

    Match data = Match.tag(DATA).from(sender);
    MemorySegment buffer =
        Arena.ofAuto().allocate(endpoint.peek(data, PATIENCE).orElseThrow().length());
    long intact = 0;
    for (long i = 0; i < count; i++) {
      buffer.set(JAVA_BYTE, buffer.byteSize() - 1, (byte) 0);
      endpoint.receive(buffer, data).await(PATIENCE);
      intact += buffer.get(JAVA_BYTE, buffer.byteSize() - 1);
    }
    IO.println("intact=" + intact);
    sender.send(MemorySegment.NULL).await(PATIENCE);
  }

  /** The live heap and direct memory. */
  private static long heldBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
        + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
  }

  private static long residentBytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
