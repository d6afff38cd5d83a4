package dev.weft.tests.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.FileView;
import dev.weft.mpi.Op;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Ranks and threads that use one file at the same time. For three ranks. */
record Sharing(Communicator world) {
  private static final int THREADS = 3;

  @Scenario
  void atomicAccessesAreNeverSeenInPart() throws Exception {
    try (ParallelFile file = open("atomic")) {
      // Each write takes many system calls, and each read too.
      file.setView(FileView.of(Datatype.INT, Datatype.INT.resized(10_000)));
      file.writeAtAll(0, Data.of(new int[50]));
      file.setAtomic(true);
      assertThat(file.isAtomic()).isTrue();
      onThreads(
          thread -> {
            int[] values = new int[50];
            for (int i = 0; i < 60; i++) {
              Arrays.fill(values, (world.rank() * THREADS + thread) * 100 + i);
              if (thread == 0) {
                file.writeAtAll(0, Data.of(values));
              } else if (thread == 1) {
                file.iwriteAt(0, Data.of(values)).await();
              } else {
                file.writeAt(0, Data.of(values));
              }
              long read =
                  thread == 0
                      ? file.readAtAll(0, Data.of(values))
                      : file.readAt(0, Data.of(values));
              assertThat(read).isEqualTo(values.length);
              assertThat(values).containsOnly(values[0]);
            }
          });
    }
  }

  @Scenario
  void theSharedPointerGivesEachAccessItsOwnPlace() throws Exception {
    int each = 100;
    int all = world.size() * THREADS * each;
    try (ParallelFile file = open("log")) {
      file.setView(FileView.of(Datatype.INT));
      onThreads(
          thread -> {
            for (int i = 0; i < each; i++) {
              int id = (world.rank() * THREADS + thread) * each + i;
              if (thread == 0) {
                file.iwriteShared(Data.of(new int[] {id, id})).await();
              } else {
                file.writeShared(Data.of(new int[] {id, id}));
              }
            }
          });
      world.barrier();
      assertThat(file.sharedPosition()).isEqualTo(2L * all).isEqualTo(file.end());
      file.seekShared(0);
      int[] seen = new int[all];
      int[] pair = new int[2];
      while (file.readShared(Data.of(pair)) > 0) {
        assertThat(pair[1]).isEqualTo(pair[0]);
        seen[pair[0]]++;
      }
      world.allReduce(Data.of(seen), Data.of(seen), Op.SUM);
      assertThat(seen).containsOnly(1);
    }
  }

  @Scenario
  void thePointerAndTheLockWorkWhileTheFirstRankMakesNoCall() throws Exception {
    try (ParallelFile file = open("busy")) {
      file.setAtomic(true);
      if (world.rank() == 0) {
        while (Files.size(Disk.path("busy")) < 200L * (world.size() - 1)) {
          Thread.onSpinWait();
        }
      } else {
        for (int i = 0; i < 200; i++) {
          file.writeShared(Data.of(new byte[] {1}));
        }
      }
      world.barrier();
      assertThat(Files.readAllBytes(Disk.path("busy"))).hasSize(400).containsOnly(1);
    }
  }

  @Scenario
  void anInterruptClosesNothingAndIsKept() throws IOException {
    int[] values = IntStream.range(0, 5_000).toArray();
    int[] back = new int[values.length];
    Thread.currentThread().interrupt();
    try (ParallelFile file = open("interrupted")) {
      file.setView(everyNth(world.size() + 1));
      file.setAtomic(true);
      file.writeAll(Data.of(values));
      file.sync();
      assertThat(file.readAt(0, Data.of(back))).isEqualTo(values.length);
      file.setSize(8);
      assertThat(file.size()).isEqualTo(8);
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(back).isEqualTo(values);
  }

  @Scenario
  void interleavedAccessTakesFewSystemCalls() throws IOException {
    int[] values = IntStream.range(0, 200_000).toArray();
    for (int holes = 0; holes <= 1; holes++) {
      int[] back = new int[values.length];
      try (ParallelFile file = open("fine" + holes)) {
        file.setView(everyNth(world.size() + holes));
        long before = Disk.systemCalls();
        file.writeAtAll(0, Data.of(values));
        file.readAtAll(0, Data.of(back));
        assertThat(Disk.systemCalls() - before).isLessThan(values.length / 50);
      }
      assertThat(back).isEqualTo(values);
    }
  }

  /** Had a collective write read the holes and written them back, it would undo some of these. */
  @Scenario
  void holesKeepWhatSomeoneElseWritesThereMeanwhile() throws Exception {
    int slots = world.size() + 1;
    int rows = 30_000;
    try (ParallelFile file = open("holes");
        ParallelFile other = ParallelFile.open(world, Disk.path("holes"), WRITE)) {
      file.setView(everyNth(slots));
      other.setView(everyNth(slots * world.size()).from(4L * (slots * (world.rank() + 1L) - 1)));
      Request filling = other.iwrite(Data.of(filled(rows / world.size(), -1)));
      int[] values = filled(rows, world.rank());
      do {
        file.writeAtAll(0, Data.of(values));
      } while (world.allReduce(filling.test().isEmpty(), Op.OR));
    }
    assertThat(Disk.ints("holes"))
        .isEqualTo(IntStream.range(0, slots * rows).map(i -> (i + 1) % slots - 1).toArray());
  }

  @Scenario
  void collectiveRequestsTakeEffectInOrderAndClosingWaitsForAll() throws IOException {
    try (ParallelFile file = open("queue")) {
      file.setView(everyNth(world.size()));
      for (int i = 1; i <= 20; i++) {
        file.iwriteAtAll(0, Data.of(filled(100, i)));
        file.iwriteAt(100 + i - 1, Data.of(new int[] {20}));
      }
      int[] back = new int[100];
      file.readAtAll(0, Data.of(back));
      assertThat(back).containsOnly(20);
    }
    assertThat(Disk.ints("queue")).hasSize(120 * world.size()).containsOnly(20);
  }

  /** The job must still end. */
  @Scenario
  void aFileThatIsNeverClosedAndARequestThatCanNeverFinish() {
    ParallelFile file = open("left open");
    if (world.rank() == 1) {
      assertThat(file.iwriteAll(Data.of(new int[1])).test()).isEmpty();
    }
  }

  private ParallelFile open(String name) {
    return ParallelFile.open(world, Disk.path(name), CREATE, READ, WRITE);
  }

  private FileView everyNth(int n) {
    return FileView.of(Datatype.INT, Datatype.INT.resized(4L * n)).from(4L * world.rank());
  }

  private static int[] filled(int length, int value) {
    int[] values = new int[length];
    Arrays.fill(values, value);
    return values;
  }

  private static void onThreads(IntConsumer work) throws Exception {
    ExecutorService threads =
        Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory());
    List<Future<?>> all = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int thread = i;
      all.add(threads.submit(() -> work.accept(thread)));
    }
    for (Future<?> each : all) {
      each.get();
    }
    threads.shutdown();
  }
}
