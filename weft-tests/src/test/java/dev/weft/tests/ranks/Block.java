package dev.weft.tests.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.Buffer;
import java.util.Arrays;

/** Elements in some kind of memory, with guard bytes around them that no call may touch. */
public final class Block {
  private final Memory kind;
  private final Type type;
  private final int count;
  private final Memory.Layout layout;
  private final boolean swapped;

  Block(Memory kind, Type type, byte[] values, Memory.Layout layout, boolean swapped) {
    this.kind = kind;
    this.type = type;
    this.count = values.length / type.bytes;
    this.layout = layout;
    this.swapped = swapped;
    set(values);
  }

  /** Fills it, and its guards. */
  public void set(byte[] values) {
    byte[] image = image(values);
    if (layout.whole() instanceof boolean[] array) {
      for (int i = 0; i < array.length; i++) {
        array[i] = image[i] != 0;
      }
    } else {
      ((MemorySegment) layout.whole()).copyFrom(MemorySegment.ofArray(image));
    }
  }

  public Type type() {
    return type;
  }

  public int count() {
    return count;
  }

  /** As the dialect takes it. */
  public Object given() {
    return layout.given();
  }

  /** As the new API takes it. */
  public Data data() {
    Data whole =
        switch (given()) {
          case byte[] array -> Data.of(array);
          case boolean[] array -> Data.of(array);
          case char[] array -> Data.of(array);
          case short[] array -> Data.of(array);
          case int[] array -> Data.of(array);
          case long[] array -> Data.of(array);
          case float[] array -> Data.of(array);
          case double[] array -> Data.of(array);
          case Buffer buffer -> Data.of(buffer);
          default -> Data.of((MemorySegment) given());
        };
    Data typed =
        whole.type().equals(Datatype.BYTE)
            ? whole.first(whole.count() - whole.count() % type.bytes).as(type.inNewApi())
            : whole;
    return typed.slice(layout.skipped() / type.bytes, count);
  }

  /** The values that it holds now. */
  public byte[] values() {
    byte[] contents = contents();
    byte[] values = new byte[count * type.bytes];
    for (int i = 0; i < values.length; i++) {
      values[i] = contents[place(i)];
    }
    return values;
  }

  /** Asserts that it holds these values, and that the guards are whole. */
  public void assertHolds(byte[] values, Object context) {
    assertThat(values.length).isEqualTo(count * type.bytes);
    int difference = Arrays.mismatch(contents(), image(values));
    if (difference >= 0) {
      throw new AssertionError(
          context + ": " + this + " is wrong at byte " + (difference - layout.front()));
    }
  }

  private byte[] contents() {
    if (layout.whole() instanceof boolean[] array) {
      byte[] bytes = new byte[array.length];
      for (int i = 0; i < array.length; i++) {
        bytes[i] = (byte) (array[i] ? 1 : 0);
      }
      return bytes;
    }
    return ((MemorySegment) layout.whole()).toArray(ValueLayout.JAVA_BYTE);
  }

  /** What all the memory looks like when it holds these values. */
  private byte[] image(byte[] values) {
    byte[] image =
        new byte
            [layout.whole() instanceof boolean[] array
                ? array.length
                : (int) ((MemorySegment) layout.whole()).byteSize()];
    Arrays.fill(image, (byte) (type == Type.BOOLEAN ? 1 : 0x5A));
    System.arraycopy(values, 0, image, layout.front(), values.length);
    for (int i = 0; swapped && i < values.length; i++) {
      image[place(i)] = values[i];
    }
    return image;
  }

  private int place(int valueByte) {
    return layout.front() + (swapped ? valueByte ^ (type.bytes - 1) : valueByte);
  }

  @Override
  public String toString() {
    return count + " x " + type + " in " + kind;
  }
}
