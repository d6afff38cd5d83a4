package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.self.SelfTransport;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimeoutsAndInterruptsTest {
  private static final long SHORT_NANOS = 20_000_000;

  @ParameterizedTest
  @EnumSource
  void aWaitThatTimesOutLeavesTheOperationPending(Threads threads) throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.DEFAULT)) {
      Member member = cluster.member(0);
      Operation receive = member.receive(1, 0, new long[1]);
      long[] timeouts = {Long.MIN_VALUE, -1, 0, 1, SHORT_NANOS, 2 * SHORT_NANOS};
      Threads.join(
          threads.startEach(
              timeouts.length,
              i -> {
                long started = System.nanoTime();
                assertThat(member.engine().await(receive, timeouts[i])).isFalse();
                assertThat(System.nanoTime() - started).isGreaterThanOrEqualTo(timeouts[i]);
              }));
      cluster.member(1).sendNumber(0, 0, 1);
      member.succeed(receive);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anInterruptEndsNoWaitAndIsKept(Threads threads) throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.SLEEPY)) {
      AtomicBoolean interrupted = new AtomicBoolean();
      Threads.Task task =
          threads.start(
              () -> {
                for (int i = 0; i < 200; i++) {
                  assertThat(cluster.member(0).receiveNumber(1, 0)).isEqualTo(i);
                  assertThat(Thread.interrupted()).isTrue();
                  interrupted.set(false);
                }
                Thread.currentThread().interrupt();
                cluster.member(0).engine().close();
                assertThat(Thread.interrupted()).isTrue();
              });
      for (int i = 0; i < 200; i++) {
        interrupted.set(true);
        task.thread().interrupt();
        cluster.member(1).sendNumber(0, 0, i);
        Threads.until("the message is taken", () -> !interrupted.get());
      }
      Threads.join(task);
    }
  }

  /** Such a park returns at once: its thread spins, and a virtual one keeps its carrier. */
  @Test
  void noThreadKeepsParkingWithItsInterruptSet() throws IOException {
    Platform real = Platform.system();
    AtomicReference<Thread> background = new AtomicReference<>();
    AtomicInteger futileParks = new AtomicInteger();
    Platform watched =
        Interceptor.of(
            Platform.class,
            (method, arguments) -> {
              if (method.getName().equals("park") && Thread.currentThread().isInterrupted()) {
                futileParks.incrementAndGet();
              }
              Object result = method.invoke(real, arguments);
              if (result instanceof Thread started) {
                background.set(started);
              }
              return result;
            });
    try (Cluster surroundings = new Cluster(0, Tuning.DEFAULT)) {
      Engine engine =
          new Engine(
              0,
              List.of(new SelfTransport(0)),
              Settings.defaults(),
              /* crowded= */ false,
              watched,
              surroundings);
      Thread thread = background.get();
      Threads.until("it sleeps", () -> thread.getState() == Thread.State.WAITING);
      thread.interrupt();
      Threads.until(
          "it sleeps again",
          () -> !thread.isInterrupted() && thread.getState() == Thread.State.WAITING);
      Threads.join(
          Threads.VIRTUAL.start(
              () -> {
                Thread.currentThread().interrupt();
                engine.close();
              }));
      assertThat(futileParks).hasValue(0);
    }
  }
}
