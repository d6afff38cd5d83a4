package dev.weft.tests.dialect;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.tests.ranks.Scenario;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;

/** Operators of the user's. For two ranks. */
record Functions(Intracomm world) {
  private static final class Subtract extends UserFunction {
    @Override
    public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
      long[] right = (long[]) inOutVec;
      for (int i = 0; i < count; i++) {
        right[i] = ((long[]) inVec)[i] - right[i];
      }
    }
  }

  @Scenario
  void aFunctionGetsTheCallersTypeOnTheCallersThread() {
    Datatype pair = Datatype.createContiguous(2, MPI.INT);
    Thread caller = Thread.currentThread();
    Op op =
        new Op(
            new UserFunction() {
              @Override
              public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
                assertThat(datatype).isSameAs(pair);
                assertThat(Thread.currentThread()).isSameAs(caller);
                // It may call MPI itself.
                Comm.reduceLocal(in, inOut, 2 * count, MPI.INT, MPI.PROD);
              }
            },
            /* commute= */ true);
    int[] values = {2 + world.getRank(), 5};
    world.allReduce(values, 1, pair, op);
    assertThat(values).containsExactly(6, 25);
    assertThat(List.of(op.isCommutative(), op.isNull())).containsExactly(true, false);
    op.free();
    assertThat(op.isNull()).isTrue();
    assertRefused(
        MPI.ERR_OP,
        "allReduce was given an operator that has been freed",
        () -> world.allReduce(values, 1, pair, op));
    assertRefused(
        MPI.ERR_OP, "free cannot free an operator that is predefined", () -> MPI.SUM.free());
  }

  @Scenario
  void buffersBecomeArraysOfThePrimitive() {
    UserFunction function = new Subtract();
    ByteBuffer inOut = MPI.newByteBuffer(8).putLong(0, 3);
    function.call(MPI.newByteBuffer(8).putLong(0, 10), inOut, 1, MPI.LONG);
    assertThat(inOut.getLong(0)).isEqualTo(7);
    assertThatThrownBy(() -> new UserFunction() {}.call(new int[1], new int[1], 1, MPI.INT))
        .hasMessageEndingWith("must override one of the two methods named call");
  }

  @Scenario
  void oneOperatorServesManyThreads() throws Exception {
    Op op = new Op(new Subtract(), /* commute= */ false);
    List<Callable<Void>> tasks = new ArrayList<>();
    for (int thread = 1; thread <= 4; thread++) {
      Comm own = world.dup();
      long factor = thread;
      tasks.add(
          () -> {
            for (int round = 0; round < 200; round++) {
              long[] values =
                  LongStream.range(0, 100).map(i -> i * factor * (3 - 2 * own.getRank())).toArray();
              own.allReduce(values, values.length, MPI.LONG, op);
              assertThat(values)
                  .isEqualTo(LongStream.range(0, 100).map(i -> 2 * i * factor).toArray());
            }
            return null;
          });
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(tasks.size())) {
      for (Future<Void> done : threads.invokeAll(tasks)) {
        done.get();
      }
    }
  }

  @Scenario
  void aRequestWhoseFunctionHasThrownIsNull() {
    Op lacking = new Op(new UserFunction() {}, true);
    Request request = world.iAllReduce(new int[1], 1, MPI.INT, lacking);
    assertThatThrownBy(request::waitFor).hasMessageContaining("must override");
    assertThat(request.isNull()).isTrue();
  }
}
