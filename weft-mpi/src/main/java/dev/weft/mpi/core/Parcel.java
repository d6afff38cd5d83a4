package dev.weft.mpi.core;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.fabric.memory.Scratch;
import dev.weft.mpi.MpiException;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An encoded object. If there is none to be had, an <em>apology</em> travels in its place, so that
 * nobody waits for it.
 *
 * <pre>
 *  OBJECT  1 | what the codec wrote
 *  APOLOGY 1 | UTF-8 that completes the sentence "rank 2 ..."
 * </pre>
 *
 * @param bytes as they travel
 * @param count how many objects it stands for, which a probe can tell; 1 after a collective
 * @param sender such as "rank 2"
 * @param failure what the sender of an apology throws once that has gone; null everywhere else
 */
public record Parcel(
    MemorySegment bytes, int count, String sender, @Nullable MpiException failure) {
  /** The first byte of a parcel that holds an object. */
  public static final byte OBJECT = 0;

  private static final byte APOLOGY = 1;
  private static final int LONGEST_APOLOGY = 300;
  private static final String OWN = "this rank";

  /** One that this rank has packed. */
  public static Parcel of(MemorySegment bytes) {
    return new Parcel(bytes, 1, OWN, null);
  }

  /**
   * Stands in for an object that this rank cannot give.
   *
   * @param excuse completes the sentence "rank 2 ..."
   * @param failure is thrown by the call that sends this, if it is not null
   */
  public static Parcel apology(String excuse, @Nullable MpiException failure) {
    // Short enough for the least limit on size, at three bytes a char.
    String brief =
        excuse.length() > LONGEST_APOLOGY ? excuse.substring(0, LONGEST_APOLOGY) + "..." : excuse;
    byte[] bytes = ("?" + brief).getBytes(UTF_8);
    bytes[0] = APOLOGY;
    return new Parcel(MemorySegment.ofArray(bytes), 1, OWN, failure);
  }

  /** The same bytes, as so many objects. */
  public Parcel counting(int objects) {
    return new Parcel(bytes, objects, sender, failure);
  }

  /** Why there is no object in it, or null if there is one. */
  public @Nullable String excuse() {
    return bytes.get(JAVA_BYTE, 0) == OBJECT
        ? null
        : new String(payload().toArray(JAVA_BYTE), UTF_8);
  }

  public MemorySegment payload() {
    return bytes.asSlice(1);
  }

  /** Throws if it is this rank's own apology. */
  public void checkPacked() {
    if (failure != null) {
      throw failure;
    }
  }

  /** Heap memory of any length that an array of longs can have, or null if there is no room. */
  public static @Nullable MemorySegment allocate(long length) {
    if (length > Scratch.MAX_BYTES) {
      return null;
    }
    try {
      return MemorySegment.ofArray(new long[(int) Math.ceilDiv(length, Long.BYTES)])
          .asSlice(0, length);
    } catch (OutOfMemoryError noRoom) {
      return null;
    }
  }
}
