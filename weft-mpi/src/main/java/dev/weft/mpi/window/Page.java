package dev.weft.mpi.window;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.memory.Strip;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * The memory of one batch or one reply, and their layout, in the machine's byte order. A batch is
 * commands, one after another, and its message's signature says how many bytes they fetch:
 *
 * <pre>
 * 0      1          2         3      4        6       8
 * +------+----------+---------+------+--------+-------+----------------+---------+----------+
 * | verb | operator | element | form | strips | bytes | strips of 32 B | payload | expected |
 * +------+----------+---------+------+--------+-------+----------------+---------+----------+
 * </pre>
 *
 * <p>The strips (offset, block bytes, blocks, stride) say where in the window the command's bytes
 * lie, and may go on past the last of them. So no datatype travels, and a layout of any size is
 * checked and applied piece by piece. Each batch gets one reply: the fetched bytes, and then a
 * record for each command that was refused.
 *
 * <pre>
 *           0                  2        4      8
 * +---------+------------------+--------+------+
 * | fetched | command's offset | reason | rank | ...
 * +---------+------------------+--------+------+
 * </pre>
 */
final class Page {
  /** What shared memory sends without a rendezvous. */
  static final int BYTES = 16 * 1024;

  static final int HEADER_BYTES = 8;
  static final int STRIP_BYTES = 32;
  static final int REFUSAL_BYTES = 8;

  // The verbs. A put is an update by REPLACE, and a get is a fetch by NO_OP.
  static final int UPDATE = 0;
  static final int FETCH = 1;

  /** Fetches, and replaces if the bytes were the first of the 8 expected ones. */
  static final int SWAP = 2;

  // These end their batch, and the next is not sent before the reply. The first two have one
  // block, whose bytes travel in a message of their own.
  static final int BULK_PUT = 3;
  static final int BULK_GET = 4;
  static final int LOCK_EXCLUSIVE = 5;
  static final int LOCK_SHARED = 6;
  static final int TRY_SHARED = 7;
  static final int UNLOCK = 8;

  // What the elements form.
  static final int PLAIN = 0;
  static final int COMPLEX = 1;
  static final int PAIRS = 2;

  // The reasons for a refusal. NONE is never sent.
  static final int NONE = 0;
  static final int OUTSIDE = 1;
  static final int FREED = 2;
  static final int BUSY = 3;
  static final int HOLDER_GONE = 4;

  /** The signature of the empty reply to a batch that no correct rank could have sent. */
  static final long MALFORMED = 1;

  final ByteBuffer bytes = ByteBuffer.allocateDirect(BYTES).order(ByteOrder.nativeOrder());
  final Span span = Span.of(bytes);

  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  void putHeader(int at, int verb, Operator operator, TypeMap type, int strips, int length) {
    boolean locates = operator == Operator.MIN_LOCATION || operator == Operator.MAX_LOCATION;
    Element element = locates ? Objects.requireNonNull(type.pairValue()) : type.element();
    bytes
        .put(at, (byte) verb)
        .put(at + 1, (byte) operator.ordinal())
        .put(at + 2, (byte) element.code())
        .put(at + 3, (byte) (locates ? PAIRS : type.isComplex() ? COMPLEX : PLAIN))
        .putChar(at + 4, (char) strips)
        .putChar(at + 6, (char) length);
  }

  int verb(int at) {
    return Byte.toUnsignedInt(bytes.get(at));
  }

  int operator(int at) {
    return Byte.toUnsignedInt(bytes.get(at + 1));
  }

  Element element(int at) {
    return Element.ofSignature(bytes.get(at + 2));
  }

  int form(int at) {
    return Byte.toUnsignedInt(bytes.get(at + 3));
  }

  int strips(int at) {
    return bytes.getChar(at + 4);
  }

  int length(int at) {
    return bytes.getChar(at + 6);
  }

  /** Where a command's payload starts if it has so many strips, and so where one more would. */
  static int afterStrips(int at, int strips) {
    return at + HEADER_BYTES + strips * STRIP_BYTES;
  }

  void putStrip(int at, int index, Strip strip) {
    int start = afterStrips(at, index);
    bytes
        .putLong(start, strip.offset)
        .putLong(start + 8, strip.blockBytes)
        .putLong(start + 16, strip.blocks)
        .putLong(start + 24, strip.stride);
  }

  void getStrip(int at, int index, Strip strip) {
    int start = afterStrips(at, index);
    strip.offset = bytes.getLong(start);
    strip.blockBytes = bytes.getLong(start + 8);
    strip.blocks = bytes.getLong(start + 16);
    strip.stride = bytes.getLong(start + 24);
  }

  void putRefusal(int at, int command, int reason, int rank) {
    bytes.putChar(at, (char) command).putChar(at + 2, (char) reason).putInt(at + 4, rank);
  }

  int refusedCommand(int at) {
    return bytes.getChar(at);
  }

  int reason(int at) {
    return bytes.getChar(at + 2);
  }

  int blamedRank(int at) {
    return bytes.getInt(at + 4);
  }
}
