package dev.weft.mpi;

import dev.weft.mpi.reduce.Element;

/** The type of the elements of {@link Data}. Arrays and typed buffers bring their own. */
public final class Datatype {
  /** Signed bytes. Any message may be received as bytes, and bytes as any type. */
  public static final Datatype BYTE = new Datatype(Element.BYTE);

  /** One byte each: 0 or 1. */
  public static final Datatype BOOLEAN = new Datatype(Element.BOOLEAN);

  /** Java's {@code char}. */
  public static final Datatype CHAR = new Datatype(Element.CHAR);

  /** Java's {@code short}. */
  public static final Datatype SHORT = new Datatype(Element.SHORT);

  /** Java's {@code int}. */
  public static final Datatype INT = new Datatype(Element.INT);

  /** Java's {@code long}. */
  public static final Datatype LONG = new Datatype(Element.LONG);

  /** Java's {@code float}. */
  public static final Datatype FLOAT = new Datatype(Element.FLOAT);

  /** Java's {@code double}. */
  public static final Datatype DOUBLE = new Datatype(Element.DOUBLE);

  final Element element;

  private Datatype(Element element) {
    this.element = element;
  }

  /** The bytes that one element takes in a message. */
  public long byteSize() {
    return element.bytes();
  }

  @Override
  public String toString() {
    return element.keyword();
  }
}
