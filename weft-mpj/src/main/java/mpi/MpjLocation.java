package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.Element;
import java.lang.reflect.Array;

/** MINLOC and MAXLOC. Here a pair's index is of the same type as its value. */
@Face
final class MpjLocation extends User_function {
  private final int sign;

  /** Keeps the pair whose value, times the sign, is less. */
  MpjLocation(int sign) {
    this.sign = sign;
  }

  static void check(Datatype type) {
    Element base = type.base();
    if (type.Size() != 2 || !type.map.isDense() || base == Element.OBJECT || base.bytes() == 1) {
      throw MpjJob.raise(
          ErrorClass.OP,
          "needs MPI.SHORT2, INT2, LONG2, FLOAT2 or DOUBLE2 for MPI.MINLOC and MAXLOC");
    }
  }

  @Override
  public void Call(Object in, int inOffset, Object inOut, int offset, int count, Datatype type) {
    for (int i = 0; i < 2 * count; i += 2) {
      int order = sign * compare(in, inOffset + i, inOut, offset + i);
      if (order < 0 || (order == 0 && compare(in, inOffset + i + 1, inOut, offset + i + 1) < 0)) {
        System.arraycopy(in, inOffset + i, inOut, offset + i, 2);
      }
    }
  }

  private static int compare(Object a, int i, Object b, int j) {
    // Adding 0 makes the two zeros one value.
    return a instanceof long[] longs
        ? Long.compare(longs[i], ((long[]) b)[j])
        : Double.compare(Array.getDouble(a, i) + 0.0, Array.getDouble(b, j) + 0.0);
  }
}
