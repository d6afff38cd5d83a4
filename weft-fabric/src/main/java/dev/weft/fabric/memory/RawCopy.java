package dev.weft.fabric.memory;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.MemorySegment.ofArray;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * Copies between raw memory and each kind of span, in the order of the kinds.
 *
 * <p>Each copy has a method to itself, with a segment whose class the JIT knows and need not
 * allocate. FFM's calls are always inlined and are large: the quick compiler gives up on a switch
 * over them all, which then stays interpreted for seconds.
 */
enum RawCopy {
  BYTES {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((byte[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((byte[]) base), JAVA_BYTE, to, count);
    }
  },
  SHORTS {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((short[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((short[]) base), JAVA_BYTE, to, count);
    }
  },
  CHARS {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((char[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((char[]) base), JAVA_BYTE, to, count);
    }
  },
  INTS {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((int[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((int[]) base), JAVA_BYTE, to, count);
    }
  },
  FLOATS {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((float[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((float[]) base), JAVA_BYTE, to, count);
    }
  },
  LONGS {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((long[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((long[]) base), JAVA_BYTE, to, count);
    }
  },
  DOUBLES {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ofArray((double[]) base), JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, ofArray((double[]) base), JAVA_BYTE, to, count);
    }
  },
  BOOLEANS {
    @Override
    void read(Object base, long from, long address, long count) {
      boolean[] booleans = (boolean[]) base;
      for (int i = 0; i < count; i++) {
        ALL.set(JAVA_BYTE, address + i, (byte) (booleans[(int) from + i] ? 1 : 0));
      }
    }

    @Override
    void write(long address, Object base, long to, long count) {
      boolean[] booleans = (boolean[]) base;
      for (int i = 0; i < count; i++) {
        booleans[(int) to + i] = ALL.get(JAVA_BYTE, address + i) != 0;
      }
    }
  },
  SEGMENT {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy((MemorySegment) base, JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, address, (MemorySegment) base, JAVA_BYTE, to, count);
    }
  },
  ADDRESS {
    @Override
    void read(Object base, long from, long address, long count) {
      MemorySegment.copy(ALL, JAVA_BYTE, from, ALL, JAVA_BYTE, address, count);
    }

    @Override
    void write(long address, Object base, long to, long count) {
      read(base, address, to, count);
    }
  };

  private static final RawCopy[] BY_KIND = values();

  static RawCopy of(Span span) {
    return BY_KIND[span.kind];
  }

  abstract void read(Object base, long from, long address, long count);

  abstract void write(long address, Object base, long to, long count);
}
