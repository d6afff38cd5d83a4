package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Face;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.reduce.Element;
import org.jspecify.annotations.Nullable;

/** The type of the elements of a message. A buffer of another Java type is read as raw bytes. */
@Face
public final class Datatype {
  private final String name;

  /** Null for {@code DATATYPE_NULL}. */
  private final @Nullable Element element;

  Datatype(String name, @Nullable Element element) {
    this.name = name;
    this.element = element;
  }

  public String getName() throws MPIException {
    return name;
  }

  public boolean isNull() {
    return element == null;
  }

  /** The element of an argument, which is checked. */
  static Element element(@Nullable Datatype type) {
    if (type == null || type.element == null) {
      throw Lifecycle.errors()
          .of(
              ErrorClass.TYPE,
              "needs a datatype, but was given " + (type == null ? "null" : type.name));
    }
    return type.element;
  }

  static void bind(Operand operand, @Nullable Object buffer, int count, @Nullable Datatype type) {
    operand.bind(buffer, 0, count, element(type));
  }

  /** Binds one block of this count for each rank. */
  static void bindBlocks(
      Operand operand, @Nullable Object buffer, int count, int ranks, @Nullable Datatype type) {
    operand.bind(buffer, 0, count, ranks, element(type));
  }
}
