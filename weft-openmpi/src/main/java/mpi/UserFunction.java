package mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** The function of an {@link Op}. A subclass overrides either method. */
@Face
public abstract class UserFunction {
  /** For a subclass, which overrides a {@code call} method. */
  public UserFunction() {}

  /** Sets each element of one array to {@code in op inOut}. They are of the type's primitive. */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " must override one of the two methods named call");
  }

  /** The same on buffers in the machine's byte order. It spares the copies into arrays. */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    Element element = datatype.arrayElement();
    Object result = toArray(inOut, element);
    call(toArray(in, element), result, count, datatype);
    copy(result, inOut, Array.getLength(result), element);
  }

  private static Object toArray(ByteBuffer buffer, Element element) {
    int length = buffer.capacity() / element.bytes();
    Object array = Array.newInstance(element.javaType(), length);
    copy(buffer, array, length, element);
    return array;
  }

  private static void copy(Object from, Object to, int length, Element element) {
    try (Call call = Call.outsideSession()) {
      call.input().bind(from, 0, length, TypeMap.of(element));
      call.output().bind(to, 0, length, TypeMap.of(element));
      call.copy();
    }
  }
}
