package dev.weft.fabric.transport;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes inputs for seeded properties out of the seeds of a fuzz target. */
public final class Mutations {
  private Mutations() {}

  /** One of the seeds, with up to three bytes changed, and perhaps cut short or lengthened. */
  public static byte[] of(Stream<byte[]> seeds, long seed) {
    Random random = new Random(seed);
    List<byte[]> all = seeds.toList();
    byte[] bytes = all.get(random.nextInt(all.size())).clone();
    for (int changes = random.nextInt(4); changes > 0 && bytes.length > 0; changes--) {
      bytes[random.nextInt(bytes.length)] =
          (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(-1, 20));
    }
    return random.nextInt(4) > 0 ? bytes : Arrays.copyOf(bytes, random.nextInt(bytes.length + 30));
  }
}
