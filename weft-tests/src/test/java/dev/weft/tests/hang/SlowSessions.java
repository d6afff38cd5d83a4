package dev.weft.tests.hang;

import static dev.weft.tests.hang.Programs.pause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * In most of these, the main threads of both ranks wait for each other, and something else at rank
 * 1 sets them free after longer than a proof takes.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A task that fails leaves the job hanging.
record SlowSessions(Communicator world, int rank) {
  static final long MILLIS = 2500;

  @Slow
  void aRankThatComputes() {
    if (rank == 1) {
      compute();
    }
    world.barrier();
  }

  @Slow
  void aPlatformThreadSendsLater() {
    knot(() -> Thread.ofPlatform().daemon().start(this::pauseAndRelease));
  }

  @Slow
  void aVirtualThreadSendsLater() {
    knot(() -> Thread.startVirtualThread(this::pauseAndRelease));
  }

  @Slow
  void aVirtualThreadComputes() {
    knot(
        () ->
            Thread.startVirtualThread(
                () -> {
                  compute();
                  release();
                }));
  }

  @Slow
  void aScheduledTaskSends() {
    try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
      knot(() -> timer.schedule(this::release, MILLIS, TimeUnit.MILLISECONDS));
    }
  }

  @Slow
  void aDelayedFutureSends() {
    knot(
        () ->
            CompletableFuture.runAsync(
                this::release, CompletableFuture.delayedExecutor(MILLIS, TimeUnit.MILLISECONDS)));
  }

  @Slow
  void aChildProcessEnds() throws IOException {
    Process child = new ProcessBuilder("sleep", "" + MILLIS / 1000.0).start();
    knot(() -> child.onExit().thenRun(this::release));
  }

  /** It waits without a timeout, and no thread of its JVM will wake it. */
  @Slow
  void aVirtualThreadReadsASocket() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String later =
          "sleep %s; exec 3<>/dev/tcp/127.0.0.1/%d"
              .formatted(MILLIS / 1000.0, server.getLocalPort());
      if (rank == 1) {
        // The shell ends at once, so that no thread is left waiting for it.
        new ProcessBuilder("bash", "-c", "(" + later + ") >/dev/null 2>&1 &").start();
      }
      knot(() -> Thread.startVirtualThread(() -> acceptAndRelease(server)));
    }
  }

  private void acceptAndRelease(ServerSocket server) {
    try (Socket _ = server.accept()) {
      release();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Slow
  void twoThreadsKeepWakingEachOther() {
    knot(() -> relay(Thread.ofPlatform().daemon()));
  }

  @Slow
  void twoVirtualThreadsKeepWakingEachOther() {
    knot(() -> relay(Thread.ofVirtual()));
  }

  private void relay(Thread.Builder threads) {
    Semaphore ping = new Semaphore(0);
    Semaphore pong = new Semaphore(0);
    threads.start(
        () -> {
          while (true) {
            ping.acquireUninterruptibly();
            pong.release();
          }
        });
    threads.start(
        () -> {
          for (long start = System.nanoTime(); System.nanoTime() - start < MILLIS * 1_000_000; ) {
            ping.release();
            pong.acquireUninterruptibly();
          }
          release();
        });
  }

  @Slow(flags = "-Djdk.trackAllThreads=false")
  void aVirtualThreadThatTheJvmDoesNotTrack() throws IOException {
    aVirtualThreadReadsASocket();
  }

  @Slow
  void aPollingLoopGivesUp() {
    for (long start = System.nanoTime();
        rank == 1 && System.nanoTime() - start < MILLIS * 1_000_000;
        pause(1)) {
      assertThat(world.tryProbe(0, 0)).isEmpty();
    }
    knot(this::release);
  }

  @Slow
  void aTimedWaitRunsOut() {
    if (rank == 1) {
      Request never = world.irecv(Data.of(new int[1]), 0, 9);
      assertThat(never.await(Duration.ofMillis(MILLIS))).isEmpty();
      never.cancel();
      never.await();
    }
    world.barrier();
  }

  @Slow
  void anotherThreadCancelsTheWait() {
    Request never = world.irecv(Data.of(new int[1]), 1 - rank, 9);
    Thread.ofPlatform()
        .start(
            () -> {
              pause(MILLIS);
              never.cancel();
            });
    assertThat(never.await().isCancelled()).isTrue();
    // A peer that closed first would fail the receive before it is cancelled.
    world.barrier();
  }

  @Slow
  void aWaitOnStandardInput() throws IOException {
    if (rank == 0) {
      Thread.ofPlatform()
          .start(
              () -> {
                IO.readln();
                release();
              });
    }
    exchange(0);
  }

  private void pauseAndRelease() {
    pause(MILLIS);
    release();
  }

  private static void compute() {
    for (long start = System.nanoTime(); System.nanoTime() - start < MILLIS * 1_000_000; ) {
      Thread.onSpinWait();
    }
  }

  private void knot(Runnable wayOut) {
    if (rank == 1) {
      wayOut.run();
    }
    exchange(1);
  }

  /** Both receive, and the rank that is released answers the other. */
  private void exchange(int releaser) {
    world.recv(Data.of(new int[1]), 1 - rank, 0);
    if (rank != releaser) {
      release();
    }
  }

  private void release() {
    world.send(Data.of(new int[1]), 1 - rank, 0);
  }
}
