package dev.weft.mpi.type;

import java.util.Locale;

/** The primitive that a message is made of. */
public enum Element {
  BYTE(1),
  UNSIGNED_BYTE(1),
  BOOLEAN(1),
  CHAR(2),
  SHORT(2),
  INT(4),
  LONG(8),
  FLOAT(4),
  DOUBLE(8),
  /** Several primitives, as in a struct. It is measured in bytes. */
  MIXED(1),
  /** What a codec has made of objects. It is measured in bytes. */
  OBJECT(1);

  private static final Element[] BY_CODE = values();

  private final int bytes;

  Element(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  /** The byte that stands for this type in a message's signature. */
  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  public int code() {
    return ordinal();
  }

  /** The type in the low byte of a signature. What is not known is taken as raw bytes. */
  public static Element ofSignature(long signature) {
    int code = (int) signature & 0xFF;
    return code < BY_CODE.length ? BY_CODE[code] : BYTE;
  }

  /** Whether data of the other type may be received as this one. Bytes go with everything. */
  public boolean goesWith(Element other) {
    return this == other || isRaw() || other.isRaw();
  }

  private boolean isRaw() {
    return this == BYTE || this == UNSIGNED_BYTE || this == MIXED;
  }

  /** The class of the Java primitive that holds it. */
  public Class<?> javaType() {
    return switch (this) {
      case BYTE, UNSIGNED_BYTE, MIXED, OBJECT -> byte.class;
      case BOOLEAN -> boolean.class;
      case CHAR -> char.class;
      case SHORT -> short.class;
      case INT -> int.class;
      case LONG -> long.class;
      case FLOAT -> float.class;
      case DOUBLE -> double.class;
    };
  }

  /** The Java keyword, or "object". */
  public String keyword() {
    return this == OBJECT ? "object" : javaType().getName();
  }

  /** Such as "4,096 ints". */
  public String count(long count) {
    if (this == OBJECT) {
      return "an object of " + BYTE.count(count);
    }
    return String.format(Locale.ROOT, "%,d %s%s", count, keyword(), count == 1 ? "" : "s");
  }

  /** A length in elements, or in bytes if it is not a whole number of them. */
  public String measure(long length) {
    return length % bytes == 0 ? count(length / bytes) : BYTE.count(length);
  }
}
