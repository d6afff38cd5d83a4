package dev.weft.fabric.linux;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/**
 * The client's side of libpmix. Any thread may call it, also while another is inside: no call reads
 * errno, and each has memory of its own.
 *
 * <pre>
 *  pmix_proc_t    namespace 256 | rank 4
 *  pmix_value_t   type 2 | padding 6 | a number, or a pointer 8 | its length 8 | unused 8
 *  pmix_info_t    key 512 | flags 4 | padding 4 | value 32
 * </pre>
 */
@SuppressWarnings("restricted")
public final class Libpmix extends Downcalls {
  /** In place of a rank: the job as a whole. */
  public static final int WHOLE_JOB = -2;

  private static final int PROC_RANK = 256;
  private static final int PROC_BYTES = 260;
  private static final int VALUE_DATA = 8;
  private static final int VALUE_LENGTH = 16;
  private static final int VALUE_BYTES = 32;
  private static final int INFO_VALUE = 520;
  private static final int INFO_BYTES = 552;

  private static final short BOOL = 1;
  private static final short UINT32 = 14;
  private static final short BYTE_OBJECT = 27;
  private static final int SCOPE_GLOBAL = 3;

  private final String library;
  private final SymbolLookup symbols;
  private final MemorySegment self = arena.allocate(PROC_BYTES, 8);

  /** Loads a library for good, by its path or by its name. */
  public Libpmix(String library) throws IOException {
    this.library = library;
    try {
      symbols = SymbolLookup.libraryLookup(library, Arena.global());
    } catch (IllegalArgumentException missing) {
      throw new IOException(library + " cannot be loaded", missing);
    }
    function("PMIx_Init");
  }

  public boolean isInitialized() throws IOException {
    return (int) call(function("PMIx_Initialized"), 0, 0, 0, 0, 0, 0) != 0;
  }

  /** Connects to the launcher, and returns this process's rank. */
  public int init() throws IOException {
    require("PMIx_Init", self.address(), 0, 0, 0, 0);
    return self.get(JAVA_INT, PROC_RANK);
  }

  public void put(String key, byte[] bytes) throws IOException {
    try (Arena memory = Arena.ofConfined()) {
      MemorySegment value = memory.allocate(VALUE_BYTES, 8);
      value.set(JAVA_SHORT, 0, BYTE_OBJECT);
      value.set(JAVA_LONG, VALUE_DATA, memory.allocateFrom(JAVA_BYTE, bytes).address());
      value.set(JAVA_LONG, VALUE_LENGTH, bytes.length);
      require("PMIx_Put", SCOPE_GLOBAL, memory.allocateFrom(key).address(), value.address(), 0, 0);
    }
  }

  /** Waits for the whole job, and brings what it has put to this host. */
  public void fence() throws IOException {
    require("PMIx_Commit", 0, 0, 0, 0, 0);
    try (Arena memory = Arena.ofConfined()) {
      MemorySegment info = memory.allocate(INFO_BYTES, 8);
      info.setString(0, "pmix.collect");
      info.set(JAVA_SHORT, INFO_VALUE, BOOL);
      info.set(JAVA_BYTE, INFO_VALUE + VALUE_DATA, (byte) 1);
      require("PMIx_Fence", 0, 0, info.address(), 1, 0);
    }
  }

  public byte[] getBytes(int rank, String key) throws IOException {
    long value = get(rank, key, BYTE_OBJECT);
    long data = ALL.get(JAVA_LONG, value + VALUE_DATA);
    byte[] bytes = ALL.asSlice(data, ALL.get(JAVA_LONG, value + VALUE_LENGTH)).toArray(JAVA_BYTE);
    // The function that does this has changed its name between versions.
    free(data);
    free(value);
    return bytes;
  }

  public int getNumber(int rank, String key) throws IOException {
    long value = get(rank, key, UINT32);
    int number = ALL.get(JAVA_INT, value + VALUE_DATA);
    free(value);
    return number;
  }

  /** Returns the address of a value, which the caller frees. */
  private long get(int rank, String key, short type) throws IOException {
    try (Arena memory = Arena.ofConfined()) {
      MemorySegment proc = memory.allocate(PROC_BYTES, 8).copyFrom(self);
      proc.set(JAVA_INT, PROC_RANK, rank);
      MemorySegment result = memory.allocate(JAVA_LONG);
      require(
          "PMIx_Get", proc.address(), memory.allocateFrom(key).address(), 0, 0, result.address());
      long value = result.get(JAVA_LONG, 0);
      if (value == 0 || ALL.get(JAVA_SHORT, value) != type) {
        free(value);
        throw new IOException("PMIx_Get gave a value of another type for " + key);
      }
      return value;
    }
  }

  /** Asks the launcher to end the job, and returns. */
  public void abort(int status, String message) throws IOException {
    try (Arena memory = Arena.ofConfined()) {
      require("PMIx_Abort", status, memory.allocateFrom(message).address(), 0, 0, 0);
    }
  }

  public void finish() throws IOException {
    require("PMIx_Finalize", 0, 0, 0, 0, 0);
  }

  private void free(long address) {
    call(find("free"), address, 0, 0, 0, 0, 0);
  }

  private void require(String name, long a, long b, long c, long d, long e) throws IOException {
    int status = (int) call(function(name), a, b, c, d, e, 0);
    if (status != 0) {
      String words = ALL.getString(call(function("PMIx_Error_string"), status, 0, 0, 0, 0, 0));
      throw new IOException(name + " of " + library + " failed: " + words);
    }
  }

  private MemorySegment function(String name) throws IOException {
    return symbols.find(name).orElseThrow(() -> new IOException(library + " has no " + name));
  }
}
