package dev.weft.mpi;

import java.nio.ByteOrder;

/**
 * The part of a {@link ParallelFile} that one rank sees. Copies of the filetype are laid end to end
 * from the displacement on, and the rank sees what they pick as if it lay side by side. A view is
 * checked when it is set, so that every rank learns of a bad one.
 *
 * {@snippet :
 * // Every nth int after a header of 16 bytes, starting with this rank's.
 * FileView.of(Datatype.INT, Datatype.INT.resized(4L * n)).from(16 + 4L * rank)
 * }
 *
 * @param byteDisplacement where the first copy starts
 * @param etype the unit of indexes. An access is a whole number of them.
 * @param filetype made of etypes. In a file that is open for writing they must be in ascending
 *     order, and must not overlap.
 * @param order that of the primitives in the file. {@code BIG_ENDIAN} is MPI's external32, and what
 *     {@link java.io.DataInput} reads.
 */
public record FileView(long byteDisplacement, Datatype etype, Datatype filetype, ByteOrder order) {
  /** The whole file as elements of a type, in the machine's byte order. */
  public static FileView of(Datatype etype) {
    return of(etype, etype);
  }

  /** The elements that a filetype picks, from the start, in the machine's byte order. */
  public static FileView of(Datatype etype, Datatype filetype) {
    return new FileView(0, etype, filetype, ByteOrder.nativeOrder());
  }

  /** The same view from another displacement. */
  public FileView from(long byteDisplacement) {
    return new FileView(byteDisplacement, etype, filetype, order);
  }

  /** The same view with the file's primitives in another byte order. */
  public FileView in(ByteOrder order) {
    return new FileView(byteDisplacement, etype, filetype, order);
  }
}
