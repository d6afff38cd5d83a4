package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.window.Accesses;
import dev.weft.mpi.window.Ending;
import dev.weft.mpi.window.WindowCore;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in a rank's part of a {@link Window}, and the accesses to it. It is an immutable view,
 * and each access takes its length from the data.
 *
 * {@snippet :
 * window.at(north, 0).put(Data.of(row));                  // laid out there as it is here
 * window.at(east, x).as(column).accumulate(edge, Op.SUM); // spread over a column there
 * long ticket = window.at(0, 0).fetchAndOp(1L, Op.SUM);   // scalars wait for their result
 * }
 *
 * <p>All but puts and gets are atomic for each element. They take built-in operators only. A
 * request is complete when its data may be used again, which for a put may be before the target has
 * it.
 */
public final class RemoteData {
  private final WindowCore window;
  private final Accesses accesses;
  private final int rank;
  private final long index;
  private final @Nullable TypeMap layout;

  RemoteData(WindowCore window, int rank, long index, @Nullable TypeMap layout) {
    this.window = window;
    this.rank = rank;
    this.index = index;
    this.layout = layout;
    accesses = window.accesses();
  }

  /** The same place as elements of a type, of which data must fill a whole number. */
  public RemoteData as(Datatype type) {
    return new RemoteData(window, rank, index, Datatype.mapOf(type));
  }

  /** Writes data. */
  public void put(Data data) {
    put(data, Ending.FLUSH);
  }

  /** Like {@link #put}, with a request. */
  public Request iput(Data data) {
    return request(put(data, Ending.REQUEST));
  }

  /** Fills data, by the next flush or the end of the epoch. */
  public void get(Data result) {
    get(result, Ending.FLUSH);
  }

  /** Like {@link #get}, with a request. */
  public Request iget(Data result) {
    return request(get(result, Ending.REQUEST));
  }

  /** Combines each element with the data's. */
  public void accumulate(Data data, Op op) {
    accumulate(data, Op.combinerOf(op), Ending.FLUSH);
  }

  /** Like {@link #accumulate}, with a request. */
  public Request iaccumulate(Data data, Op op) {
    return request(accumulate(data, Op.combinerOf(op), Ending.REQUEST));
  }

  /** Like {@link #accumulate}, and fills the result with the elements as they were. */
  public void getAccumulate(Data data, Data result, Op op) {
    getAccumulate(data, result, Op.combinerOf(op), Ending.FLUSH);
  }

  /** Like {@link #getAccumulate}, with a request. */
  public Request igetAccumulate(Data data, Data result, Op op) {
    return request(getAccumulate(data, result, Op.combinerOf(op), Ending.REQUEST));
  }

  /** A put that is atomic for each element. */
  public void replace(Data data) {
    accumulate(data, Operator.REPLACE, Ending.FLUSH);
  }

  /** Like {@link #replace}, and fills the result with the elements as they were. */
  public void getAndReplace(Data data, Data result) {
    getAccumulate(data, result, Operator.REPLACE, Ending.FLUSH);
  }

  /** A get that is atomic for each element. */
  public void getAtomically(Data result) {
    getAccumulate(result, result, Operator.NO_OP, Ending.FLUSH);
  }

  /** Combines one element with a value, and returns what it was. */
  public int fetchAndOp(int value, Op op) {
    try (Call call = window.begin()) {
      call.ints[0] = value;
      fetchAndOp(call, call.ints, Element.INT, op);
      return call.ints[0];
    }
  }

  /** Combines one element with a value, and returns what it was. */
  public long fetchAndOp(long value, Op op) {
    try (Call call = window.begin()) {
      call.longs[0] = value;
      fetchAndOp(call, call.longs, Element.LONG, op);
      return call.longs[0];
    }
  }

  /** Combines one element with a value, and returns what it was. */
  public double fetchAndOp(double value, Op op) {
    try (Call call = window.begin()) {
      call.doubles[0] = value;
      fetchAndOp(call, call.doubles, Element.DOUBLE, op);
      return call.doubles[0];
    }
  }

  /** Replaces one element if it is the expected one, and returns what it was. */
  public int compareAndSwap(int expected, int replacement) {
    try (Call call = window.begin()) {
      call.ints[0] = expected;
      bindCell(call, call.ints, Element.INT);
      long bits = accesses.bitsOf(call);
      call.ints[0] = replacement;
      bindCell(call, call.ints, Element.INT);
      accesses.compareAndSwap(call, bits, rank, index, Ending.RETURN);
      return call.ints[0];
    }
  }

  /** Replaces one element if it is the expected one, and returns what it was. */
  public long compareAndSwap(long expected, long replacement) {
    try (Call call = window.begin()) {
      call.longs[0] = replacement;
      bindCell(call, call.longs, Element.LONG);
      accesses.compareAndSwap(call, expected, rank, index, Ending.RETURN);
      return call.longs[0];
    }
  }

  /** Such as "index 8 at rank 2". */
  @Override
  public String toString() {
    return "index " + index + " at rank " + rank;
  }

  private @Nullable Transfer put(Data data, Ending ending) {
    try (Call call = window.begin()) {
      Data.bind(call.input(), data);
      return accesses.put(call, rank, index, countFor(data), typeFor(data), ending);
    }
  }

  private @Nullable Transfer get(Data result, Ending ending) {
    try (Call call = window.begin()) {
      Data.bind(call.output(), result);
      return accesses.get(call, rank, index, countFor(result), typeFor(result), ending);
    }
  }

  private @Nullable Transfer accumulate(Data data, Combiner combiner, Ending ending) {
    try (Call call = window.begin()) {
      Data.bind(call.input(), data);
      return accesses.accumulate(
          call, combiner, rank, index, countFor(data), typeFor(data), ending);
    }
  }

  private @Nullable Transfer getAccumulate(
      Data data, Data result, Combiner combiner, Ending ending) {
    try (Call call = window.begin()) {
      Data.bind(call.output(), result);
      Data.bind(call.input(), data);
      return accesses.getAccumulate(
          call, combiner, rank, index, countFor(data), typeFor(data), ending);
    }
  }

  private void fetchAndOp(Call call, Object cell, Element type, Op op) {
    bindCell(call, cell, type);
    accesses.getAccumulate(
        call, Op.combinerOf(op), rank, index, 1, TypeMap.of(type), Ending.RETURN);
  }

  private static void bindCell(Call call, Object cell, Element type) {
    call.input().bind(cell, 0, 1, TypeMap.of(type));
    call.output().bind(cell, 0, 1, TypeMap.of(type));
  }

  private TypeMap typeFor(Data data) {
    return layout == null ? data.type().map : layout;
  }

  private long countFor(Data data) {
    if (layout == null) {
      return data.count();
    }
    long count = layout.size() == 0 ? 0 : data.byteSize() / layout.size();
    if (count * layout.size() != data.byteSize()) {
      throw Arguments.refusal(
          ErrorClass.COUNT,
          "needs data that fills whole elements of "
              + layout.element().measure(layout.size())
              + ", but was given "
              + data);
    }
    return count;
  }

  private static Request request(@Nullable Transfer transfer) {
    return new Request(Objects.requireNonNull(transfer));
  }
}
