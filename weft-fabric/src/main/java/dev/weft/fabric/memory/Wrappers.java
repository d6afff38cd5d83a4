package dev.weft.fabric.memory;

import dev.weft.fabric.memory.Span.Wrapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** Points a span at each kind of Java memory. */
final class Wrappers {
  /** Without native access, going by address would make the JVM print a warning, or refuse. */
  private static final boolean BY_ADDRESS = Wrappers.class.getModule().isNativeAccessEnabled();

  private Wrappers() {}

  static Wrapping array(Span span, Object memory) {
    if (memory instanceof byte[] array) {
      span.set(array, Span.BYTES, 0, array.length);
    } else if (memory instanceof double[] array) {
      span.set(array, Span.DOUBLES, 0, 8L * array.length);
    } else if (memory instanceof int[] array) {
      span.set(array, Span.INTS, 0, 4L * array.length);
    } else if (memory instanceof long[] array) {
      span.set(array, Span.LONGS, 0, 8L * array.length);
    } else if (memory instanceof float[] array) {
      span.set(array, Span.FLOATS, 0, 4L * array.length);
    } else if (memory instanceof char[] array) {
      span.set(array, Span.CHARS, 0, 2L * array.length);
    } else if (memory instanceof short[] array) {
      span.set(array, Span.SHORTS, 0, 2L * array.length);
    } else if (memory instanceof boolean[] array) {
      span.set(array, Span.BOOLEANS, 0, array.length);
    } else {
      return Wrapping.NOT_PRIMITIVE_MEMORY;
    }
    return Wrapping.DONE;
  }

  /**
   * Tests for the commonest classes first. Behind such a test the JIT knows what each call on the
   * buffer does, however many kinds of buffer the program uses.
   */
  static Wrapping buffer(Span span, Buffer buffer) {
    if (BY_ADDRESS && buffer.getClass() == Samples.DIRECT_BYTES) {
      return byAddress(span, buffer, Addresses.INSTANCE.of(buffer, 0), buffer.capacity());
    }
    if (BY_ADDRESS && buffer.getClass() == Samples.DIRECT_DOUBLES) {
      return byAddress(span, buffer, Addresses.INSTANCE.of(buffer, 3), 8L * buffer.capacity());
    }
    int shift = elementShift(buffer);
    long bytes = (long) buffer.capacity() << shift;
    if (buffer.hasArray()) {
      array(span, buffer.array());
      span.narrow((long) buffer.arrayOffset() << shift, bytes);
      return Wrapping.DONE;
    }
    long address = BY_ADDRESS && buffer.isDirect() ? Addresses.INSTANCE.of(buffer, shift) : 0;
    return byAddress(span, buffer, address, bytes);
  }

  private static Wrapping byAddress(Span span, Buffer buffer, long address, long bytes) {
    if (address == 0) {
      return view(span, buffer);
    }
    span.set(buffer, Span.ADDRESS, address, bytes);
    span.readOnly = buffer.isReadOnly();
    return Wrapping.DONE;
  }

  /** The address of index 0, or 0 if an arena owns the memory and so could free it. */
  static long ownAddress(Buffer buffer, int shift) {
    // As above, the tests are for the JIT.
    if (buffer.getClass() == Samples.DIRECT_BYTES) {
      return locate(buffer, 0);
    }
    return buffer.getClass() == Samples.DIRECT_DOUBLES ? locate(buffer, 3) : locate(buffer, shift);
  }

  private static long locate(Buffer buffer, int shift) {
    int position = buffer.position();
    MemorySegment rest = MemorySegment.ofBuffer(buffer);
    boolean trusted =
        rest.scope().getClass() == Samples.BUFFER_SCOPE && buffer.position() == position;
    return trusted ? rest.address() - ((long) position << shift) : 0;
  }

  /** A read-only heap buffer, a view of a buffer of another type, or a view of an arena. */
  private static Wrapping view(Span span, Buffer buffer) {
    Buffer whole = buffer.duplicate().clear();
    try {
      return segment(span, MemorySegment.ofBuffer(whole));
    } catch (IllegalArgumentException notBackedByMemory) {
      // Only CharBuffer.wrap(CharSequence) makes such a buffer, and it is read-only.
      array(span, whole.toString().toCharArray());
      span.readOnly = true;
      return Wrapping.DONE;
    }
  }

  static Wrapping segment(Span span, MemorySegment segment) {
    if (!segment.scope().isAlive()) {
      return Wrapping.CLOSED;
    }
    if (!isConfined(segment)) {
      span.set(segment, Span.SEGMENT, 0, segment.byteSize());
    } else if (segment.isAccessibleBy(Thread.currentThread())) {
      // Any thread may turn out to be the one that polls, and the segment would refuse it.
      span.set(segment, Span.ADDRESS, segment.address(), segment.byteSize());
      span.confined = true;
    } else {
      return Wrapping.CONFINED_TO_ANOTHER_THREAD;
    }
    span.readOnly = segment.isReadOnly();
    return Wrapping.DONE;
  }

  static boolean isConfined(MemorySegment segment) {
    return segment.isNative() && !segment.isAccessibleBy(Samples.STRANGER);
  }

  static boolean isCloseable(MemorySegment unconfined) {
    return unconfined.scope().getClass() == Samples.SHARED_SCOPE;
  }

  private static int elementShift(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return 0;
    }
    if (buffer instanceof DoubleBuffer || buffer instanceof LongBuffer) {
      return 3;
    }
    return buffer instanceof IntBuffer || buffer instanceof FloatBuffer ? 2 : 1;
  }

  /**
   * Calls {@link #ownAddress} through a handle that the JIT cannot see through, so that it is
   * compiled alone. Inlined near the limit of depth, as in some callers it is, its segment would be
   * allocated.
   */
  private static final class Addresses {
    static final Addresses INSTANCE = new Addresses();

    private final MethodHandle ownAddress;

    private Addresses() {
      try {
        ownAddress =
            MethodHandles.lookup()
                .findStatic(
                    Wrappers.class,
                    "ownAddress",
                    MethodType.methodType(long.class, Buffer.class, int.class));
      } catch (ReflectiveOperationException impossible) {
        throw new LinkageError("Wrappers has no ownAddress", impossible);
      }
    }

    long of(Buffer buffer, int shift) {
      try {
        return (long) ownAddress.invokeExact(buffer, shift);
      } catch (RuntimeException | Error unchecked) {
        throw unchecked;
      } catch (Throwable impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  /** The JDK does not name its kinds of buffer and of scope, so they are compared with these. */
  private static final class Samples {
    static final Class<?> DIRECT_BYTES = ByteBuffer.allocateDirect(1).getClass();

    static final Class<?> DIRECT_DOUBLES =
        ByteBuffer.allocateDirect(1).order(ByteOrder.nativeOrder()).asDoubleBuffer().getClass();

    static final Class<?> BUFFER_SCOPE =
        MemorySegment.ofBuffer(ByteBuffer.allocateDirect(1)).scope().getClass();

    static final Class<?> SHARED_SCOPE = Arena.ofShared().scope().getClass();

    /** Never started, so it owns no arena. */
    static final Thread STRANGER = new Thread(null, null, "weft-stranger", 0, false);
  }
}
