package dev.weft.mpi.reduce;

import dev.weft.fabric.memory.Span;
import org.jspecify.annotations.Nullable;

/** Combines elements that lie in any kind of memory, by passing them through a {@link Block}. */
public final class Reducer {
  private final @Nullable Block[] blocks = new Block[Element.values().length];

  /** Sets each element of the result, which may be either operand, to {@code left op right}. */
  public void reduce(
      Operator operator,
      Element type,
      Span left,
      long leftFrom,
      Span right,
      long rightFrom,
      Span result,
      long resultFrom,
      long length) {
    Block block = block(type);
    long blockBytes = block.left().length();
    for (long done = 0; done < length; done += blockBytes) {
      int bytes = (int) Math.min(blockBytes, length - done);
      left.copyTo(leftFrom + done, block.left(), 0, bytes);
      right.copyTo(rightFrom + done, block.right(), 0, bytes);
      block.apply(operator, bytes);
      block.left().copyTo(0, result, resultFrom + done, bytes);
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
