package dev.weft.mpi.core;

import dev.weft.fabric.memory.Shape;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of an operand, one for each rank, each with a place, a count and a type of its own.
 * They are bound as one message in rank order, so that the algorithms need know only their lengths.
 */
public final class Blocks {
  private final Operand operand;
  private final Errors errors;
  private long[] offsets = new long[8];
  private Shape[] shapes = new Shape[8];
  private int count;
  private TypeMap type = TypeMap.of(Element.BYTE);

  /** While the blocks follow one another without gaps, where they start and end. */
  private boolean adjacent;

  private long start;
  private long end;

  Blocks(Operand operand, Errors errors) {
    this.operand = operand;
    this.errors = errors;
  }

  Blocks clear() {
    count = 0;
    start = end = 0;
    adjacent = true;
    operand.partition.clear();
    return this;
  }

  /** Adds the next rank's block, which starts so many units of bytes into the memory. */
  @SuppressWarnings("ReferenceEquality")
  public void add(long index, long unit, long elements, TypeMap type) {
    operand.checkCount(elements, 1);
    boolean isFirst = operand.partition.total() == 0;
    try {
      long length = Math.multiplyExact(elements, type.size());
      operand.partition.add(length);
      if (isFirst) {
        this.type = type;
      }
      if (length == 0) {
        return;
      }
      if (type != this.type) {
        this.type =
            TypeMap.of(type.element() == this.type.element() ? type.element() : Element.MIXED);
      }
      long offset = Math.multiplyExact(index, unit);
      if (isFirst) {
        start = end = offset;
      }
      if (adjacent && type.isDense() && offset == end) {
        end = Math.addExact(end, length);
        return;
      }
      if (adjacent) {
        adjacent = false;
        keep(start, Shape.run(end - start));
      }
      keep(offset, type.times(elements));
    } catch (ArithmeticException overflow) {
      throw tooLarge();
    }
  }

  private void keep(long offset, Shape shape) {
    if (count == shapes.length) {
      offsets = Arrays.copyOf(offsets, 2 * count);
      shapes = Arrays.copyOf(shapes, 2 * count);
    }
    offsets[count] = offset;
    shapes[count++] = shape;
  }

  /** Binds the operand to the blocks that have been added. */
  public void bind(@Nullable Object memory) {
    if (adjacent) {
      operand.bindBytes(memory, start, end, type);
      return;
    }
    try {
      operand.bindShape(memory, 0, Shape.sequence(offsets, Arrays.copyOf(shapes, count)), type);
    } catch (ArithmeticException overflow) {
      throw tooLarge();
    } finally {
      Arrays.fill(shapes, 0, count, Shape.EMPTY);
    }
  }

  private MpiException tooLarge() {
    return errors.of(ErrorClass.COUNT, "was given blocks that no memory could hold");
  }
}
