package dev.weft.mpi.reduce;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/** Combines elements that lie in any kind of memory, by passing them through arrays of its own. */
public final class Reducer {
  private final @Nullable Block[] blocks = new Block[Element.values().length];
  private @Nullable Bench bench;

  /** Sets each element of the result, which may be either operand, to {@code left op right}. */
  public void reduce(
      Combiner combiner,
      TypeMap type,
      Span left,
      long leftFrom,
      Span right,
      long rightFrom,
      Span result,
      long resultFrom,
      long length) {
    if (combiner instanceof Operator operator && operator.isElementwise(type)) {
      Block block = block(type.element());
      long blockBytes = block.left().length();
      for (long done = 0; done < length; done += blockBytes) {
        int bytes = (int) Math.min(blockBytes, length - done);
        left.copyTo(leftFrom + done, block.left(), 0, bytes);
        right.copyTo(rightFrom + done, block.right(), 0, bytes);
        block.apply(operator, bytes);
        block.left().copyTo(0, result, resultFrom + done, bytes);
      }
    } else if (combiner == Operator.REPLACE) {
      right.copyTo(rightFrom, result, resultFrom, length);
    } else if (combiner == Operator.NO_OP) {
      left.copyTo(leftFrom, result, resultFrom, length);
    } else {
      if (bench == null) {
        bench = new Bench();
      }
      for (long done = 0, bytes; done < length; done += bytes) {
        bytes = bench.prepare(combiner, type, length - done);
        left.copyTo(leftFrom + done, bench.left, 0, bytes);
        right.copyTo(rightFrom + done, bench.right, 0, bytes);
        bench.apply(combiner, type);
        bench.right.copyTo(0, result, resultFrom + done, bytes);
      }
    }
  }

  /** This reducer's block for a type. */
  public Block block(Element type) {
    Block block = blocks[type.code()];
    if (block == null) {
      block = blocks[type.code()] = new Block(type);
    }
    return block;
  }
}
