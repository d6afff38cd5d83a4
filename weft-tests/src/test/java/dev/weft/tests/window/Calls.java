package dev.weft.tests.window;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Exposure;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.RecordType;
import dev.weft.mpi.Request;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Each kind of window, and what is promised about memory and progress. For four ranks. */
record Calls(Communicator world) {
  private record Particle(double mass, int id) {}

  @Scenario
  void accessesFinishWhileTheTargetComputes() {
    int length = 50_000;
    try (Window window = Window.allocate(world, Datatype.INT, length)) {
      MemorySegment own = window.segment();
      if (world.rank() == 0) {
        VarHandle ints = ValueLayout.JAVA_INT.varHandle();
        while ((int) ints.getVolatile(own, 0L) < world.size() - 1) {
          Thread.onSpinWait();
        }
      } else {
        int[] sent = new Random(world.rank()).ints(length - 1).toArray();
        int[] back = new int[sent.length];
        try (Epoch _ = window.lock(0)) {
          window.at(0, 1).put(Data.of(sent));
          window.at(0, 1).get(Data.of(back));
        }
        assertThat(back).isEqualTo(sent);
        try (Epoch _ = window.lockShared(0)) {
          window.at(0, 0).accumulate(Data.of(new int[] {1}), Op.SUM);
        }
      }
    }
  }

  @Scenario
  void aSharedWindowIsEveryRanksMemory() throws IOException {
    MemorySegment theirs;
    try (Communicator host = world.splitByHost();
        Window window = Window.allocateShared(host, Datatype.LONG, host.rank())) {
      theirs = window.segment(3);
      for (int rank = 0; rank < host.size(); rank++) {
        assertThat(window.segment(rank).byteSize())
            .isEqualTo(window.byteSize(rank))
            .isEqualTo(8L * rank);
      }
      assertThat(theirs.address()).isEqualTo(window.segment(2).address() + 16);
      if (host.rank() < 3) {
        theirs.setAtIndex(ValueLayout.JAVA_LONG, host.rank(), 10 + host.rank());
      }
      window.fence();
      long[] got = new long[3];
      window.at(3, 0).get(Data.of(got));
      window.lastFence();
      assertThat(theirs.toArray(ValueLayout.JAVA_LONG)).isEqualTo(got).containsExactly(10, 11, 12);
      assertThat(sharedMappings()).singleElement().asString().contains("/memfd:", "(deleted)");
    }
    assertThat(theirs.scope().isAlive()).isFalse();
    assertThat(sharedMappings()).isEmpty();
  }

  @Scenario
  void dynamicMemoryComesAndGoes() {
    int[] first = new int[3];
    long[] second = new long[10_000];
    try (Window window = Window.dynamic(world)) {
      assertThat(window.attach(Data.of(first))).isZero();
      assertThat(window.attach(Data.of(second))).isEqualTo(12);
      window.fence();
      window.at(next(), 8).put(Data.of(new int[] {7}));
      window.at(next(), 20).put(Data.of(new long[] {9}));
      window.lastFence();
      assertThat(first).containsExactly(0, 0, 7);
      assertThat(second).startsWith(0, 9, 0);
      window.detach(0);
      world.barrier();
      String outside = " on lay outside the memory that rank " + next() + " has in the window";
      try (Epoch _ = window.lockShared(next())) {
        window.at(next(), 8).put(Data.of(new int[] {8}));
        assertRefused(
            ErrorClass.RANGE,
            "flush finds that an access from byte 8" + outside,
            () -> window.flush(next()));
        window.at(next(), 20).put(Data.of(new long[10_000]));
        assertRefused(
            ErrorClass.RANGE,
            "flushAll finds that an access from byte 20" + outside,
            () -> window.flushAll());
        for (int length : new int[] {2, 10_000}) {
          long[] room = new long[length];
          Arrays.fill(room, -1);
          Request get = window.at(next(), 80_004).iget(Data.of(room));
          assertRefused(
              ErrorClass.RANGE,
              "await finds that an access from byte 80,004" + outside,
              () -> get.await());
          assertThat(room).containsOnly(-1);
          assertThatThrownBy(window::flushLocalAll).isInstanceOf(MpiException.class);
        }
        assertThat(window.at(next(), 20).compareAndSwap(9L, 4L)).isEqualTo(9);
      }
    }
    assertThat(first).containsExactly(0, 0, 7);
    assertThat(second).startsWith(0, 4, 0);
  }

  @Scenario
  void recordsAreTheirOwnUnit() {
    RecordType<Particle> type = Datatype.of(Particle.class);
    Data particles = Data.allocate(type, 2);
    Data sent = Data.allocate(type, 1);
    type.write(List.of(new Particle(1.5, world.rank())), sent);
    try (Window window = Window.of(world, particles)) {
      window.fence();
      window.at(next(), 1).put(sent);
      window.at(0, 0).accumulate(sent, Op.MAX_LOCATION);
      window.at(Communicator.NO_RANK, 5).iput(sent).await();
    }
    assertThat(type.toList(particles))
        .containsExactly(
            new Particle(world.rank() == 0 ? 1.5 : 0, 0),
            new Particle(1.5, (world.rank() + 3) % 4));
  }

  @Scenario
  void ticketsAreUniqueAmongThreads() throws Exception {
    int each = 100;
    int[] counts = new int[world.size() * 3 * each];
    try (Window window = Window.allocate(world, Datatype.DOUBLE, 1);
        Epoch _ = window.lockAll();
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Callable<Boolean> taker =
          () -> {
            for (int i = 0; i < each; i++) {
              counts[(int) window.at(2, 0).fetchAndOp(1.0, Op.SUM)]++;
            }
            return true;
          };
      List<Future<Boolean>> others = List.of(threads.submit(taker), threads.submit(taker));
      taker.call();
      for (Future<Boolean> other : others) {
        other.get();
      }
    }
    world.allReduce(Data.of(counts), Op.SUM);
    assertThat(counts).containsOnly(1);
  }

  @Scenario
  void aLocalFlushFreesTheData() {
    int length = 30_000;
    int[] cells = new int[length];
    int[] data = new int[length];
    try (Window window = Window.of(world, Data.of(cells));
        Epoch _ = window.lockAll()) {
      assertThat(window.group()).isEqualTo(world.group());
      Arrays.fill(data, 1);
      window.at(next(), 0).put(Data.of(data));
      window.flushLocal(next());
      Arrays.fill(data, 2);
      window.at(next(), 0).accumulate(Data.of(data), Op.SUM);
      window.flushLocalAll();
      Arrays.fill(data, 100);
      window.flush(next());
      world.barrier();
      window.sync();
      assertThat(cells).containsOnly(3);
    }
  }

  @Scenario
  void anExposureEndsWithItsLastOrigin() {
    int[] cell = new int[1];
    try (Window window = Window.of(world, Data.of(cell))) {
      if (world.rank() == 0) {
        Exposure exposure = window.post(world.group().exclude(0));
        assertThat(exposure.test()).isFalse();
        world.barrier();
        while (!exposure.test()) {
          Thread.onSpinWait();
        }
        assertThat(cell).containsExactly(6);
        exposure.close();
      } else {
        try (Epoch _ = window.start(world.group().include(0))) {
          window.at(0, 0).fetchAndOp(world.rank(), Op.SUM);
          world.barrier();
        }
      }
    }
  }

  @Scenario
  void aWindowThatIsNeverClosedKeepsItsMemoryAndLetsTheSessionEnd() {
    if (world.rank() == 0) {
      WeakReference<int[]> dropped = exposeAndDrop();
      System.gc();
      world.barrier();
      world.barrier();
      assertThat(dropped.get()).containsExactly(3);
    } else {
      Window window = Window.of(world, Data.of(new int[0]));
      world.barrier();
      try (Epoch _ = window.lock(0)) {
        window.at(0, 0).fetchAndOp(1, Op.SUM);
      }
      world.barrier();
    }
  }

  private WeakReference<int[]> exposeAndDrop() {
    int[] cell = new int[1];
    Window _ = Window.of(world, Data.of(cell));
    return new WeakReference<>(cell);
  }

  private static List<String> sharedMappings() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains("weft-shared"))
        .toList();
  }

  private int next() {
    return (world.rank() + 1) % world.size();
  }
}
