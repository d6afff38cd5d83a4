package dev.weft.fabric.match;

import java.util.Random;

/** What a receive asks for. The values are few, so that matches are many. */
record Pattern(long source, long tag, long ignore) {
  private static final long[] BITS = {1, 2, 1L << 31, 1L << 32, Long.MIN_VALUE};

  static Pattern random(Random random) {
    long ignore =
        switch (random.nextInt(4)) {
          case 0 -> 0;
          case 1 -> -1;
          case 2 -> random.nextLong();
          default -> tag(random);
        };
    return new Pattern(
        random.nextInt(3) == 0 ? Node.ANY_SOURCE : source(random), tag(random), ignore);
  }

  static long source(Random random) {
    return (long) random.nextInt(2) << 32 | random.nextInt(2);
  }

  static long tag(Random random) {
    long tag = 0;
    for (long bit : BITS) {
      tag |= random.nextBoolean() ? bit : 0;
    }
    return tag;
  }

  boolean takes(long sender, long sentTag) {
    return (source == Node.ANY_SOURCE || source == sender) && ((tag ^ sentTag) & ~ignore) == 0;
  }
}
