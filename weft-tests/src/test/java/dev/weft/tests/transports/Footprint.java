package dev.weft.tests.transports;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Prints the KiB that the library takes in the average rank: once the session is open, and once all
 * pairs have talked. Each line has the live heap, native buffers, inboxes and page tables.
 */
final class Footprint {
  /** What each rank receives in a job of any size, which is enough to go round its inbox. */
  private static final int TRAFFIC_BYTES = 6 << 20;

  private Footprint() {}

  public static void main(String[] args) throws IOException {
    long[] before = kibibytes();
    try (Session session = Session.open()) {
      Communicator world = session.world();
      report(world, before);
      talk(world, 8);
      talk(world, TRAFFIC_BYTES / (world.size() - 1));
      report(world, before);
    }
  }

  private static void talk(Communicator world, int bytes) {
    byte[] sent = new byte[bytes];
    byte[] received = new byte[bytes];
    Arrays.fill(sent, (byte) world.rank());
    for (int step = 1; step < world.size(); step++) {
      int source = Math.floorMod(world.rank() - step, world.size());
      int destination = (world.rank() + step) % world.size();
      world.sendRecv(Data.of(sent), destination, 0, Data.of(received), source, 0);
      if (received[0] != (byte) source || received[bytes - 1] != (byte) source) {
        throw new AssertionError("wrong bytes from rank " + source);
      }
    }
  }

  private static void report(Communicator world, long[] before) throws IOException {
    world.barrier();
    long[] taken = kibibytes();
    Arrays.setAll(taken, i -> taken[i] - before[i]);
    world.allReduce(Data.of(taken), Op.SUM);
    if (world.rank() == 0) {
      for (long sum : taken) {
        System.out.print(sum / world.size() + " ");
      }
      System.out.println();
    }
  }

  private static long[] kibibytes() throws IOException {
    long nativeBytes = 0;
    for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
      nativeBytes += pool.getMemoryUsed();
    }
    // A page that several ranks have touched counts for each in part.
    long inboxes = sum("smaps", "weft-inbox", "Pss:");
    long pageTables = sum("status", "Name:", "VmPTE:");
    System.gc();
    long heapBytes =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getCollectionUsage() != null)
            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
            .sum();
    return new long[] {heapBytes >> 10, nativeBytes >> 10, inboxes, pageTables};
  }

  /** Adds up a field of a file in procfs, wherever it is the first after a line with a mark. */
  private static long sum(String file, String mark, String field) throws IOException {
    List<String> lines = Files.readAllLines(Path.of("/proc/self", file));
    long sum = 0;
    boolean marked = false;
    for (String line : lines) {
      marked |= line.contains(mark);
      if (marked && line.startsWith(field)) {
        sum +=
            Long.parseLong(line.substring(field.length(), line.length() - "kB".length()).strip());
        marked = false;
      }
    }
    return sum;
  }
}
