package dev.weft.mpi.reduce;

import dev.weft.mpi.type.TypeMap;

/** How a reduction combines elements: in a built-in way, or by a function of the user's. */
public sealed interface Combiner permits Operator, UserOperator {
  boolean isCommutative();

  boolean appliesTo(TypeMap type);

  /** The bytes of a message that it takes as a whole, and between which data may be split. */
  long unitBytes(TypeMap type);
}
