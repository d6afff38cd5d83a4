package dev.weft.fabric.linux;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Zeroed room for a struct of C's, larger than any version of it, and ways to read those that a
 * library owns.
 */
public final class Struct {
  private static final int BYTES = 512;

  private final MemorySegment memory = Arena.ofAuto().allocate(BYTES, 16);

  /** Good for as long as this is reachable. */
  public long address() {
    return memory.address();
  }

  public Struct clear() {
    memory.fill((byte) 0);
    return this;
  }

  public Struct setLong(int offset, long value) {
    memory.set(JAVA_LONG, offset, value);
    return this;
  }

  public Struct setInt(int offset, long value) {
    memory.set(JAVA_INT, offset, (int) value);
    return this;
  }

  public long getLong(int offset) {
    return memory.get(JAVA_LONG, offset);
  }

  public int getInt(int offset) {
    return memory.get(JAVA_INT, offset);
  }

  public static long longAt(long address) {
    return ALL.get(JAVA_LONG, address);
  }

  public static int intAt(long address) {
    return ALL.get(JAVA_INT, address);
  }

  public static void putLong(long address, long value) {
    ALL.set(JAVA_LONG, address, value);
  }

  public static void putInt(long address, long value) {
    ALL.set(JAVA_INT, address, (int) value);
  }

  /** Empty for a null pointer. */
  public static String textAt(long address) {
    return address == 0 ? "" : ALL.getString(address);
  }

  public static byte[] bytesAt(long address, long length) {
    return ALL.asSlice(address, length).toArray(JAVA_BYTE);
  }
}
