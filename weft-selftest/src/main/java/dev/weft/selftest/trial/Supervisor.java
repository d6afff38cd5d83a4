package dev.weft.selftest.trial;

import dev.weft.fabric.FabricException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives each member a thread, and reports those that throw or never return. A member's own waits
 * have deadlines, so this is the net beneath a call that ignores one, and a loop that never ends.
 */
final class Supervisor {
  /** How many looks, twice the patience apart, a member gets while it is still making progress. */
  private static final int LOOKS = 3;

  private static final int FRAMES_SHOWN = 6;

  private final Queue<String> problems = new ConcurrentLinkedQueue<>();

  private Supervisor() {}

  /** The longest that {@link #run} takes. */
  static Duration limit(Duration patience) {
    return patience.multipliedBy(2 * LOOKS);
  }

  /** Has all members do something at once, and returns what went wrong, the earliest first. */
  static List<String> run(List<Member> members, Consumer<Member> part, Duration patience)
      throws InterruptedException {
    Supervisor supervisor = new Supervisor();
    List<Running> running = new ArrayList<>();
    for (Member member : members) {
      Running one = new Running(member, new AtomicReference<>(), new CountDownLatch(1));
      Member.PLATFORM_THREADS.execute(() -> supervisor.play(one, part));
      running.add(one);
    }
    supervisor.watch(running, patience);
    return List.copyOf(supervisor.problems);
  }

  private record Running(
      Member member, AtomicReference<@Nullable Thread> thread, CountDownLatch end) {
    StackTraceElement[] stack() {
      Thread own = thread.get();
      return own == null ? new StackTraceElement[0] : own.getStackTrace();
    }
  }

  private void play(Running running, Consumer<Member> part) {
    Member member = running.member;
    running.thread.set(Thread.currentThread());
    try {
      part.accept(member);
    } catch (FabricException | Violation failure) {
      report(member, member.translate(String.valueOf(failure.getMessage())));
    } catch (RuntimeException | Error crash) {
      report(member, crash + " " + where(crash.getStackTrace()));
    } finally {
      running.end.countDown();
    }
  }

  private void watch(List<Running> running, Duration patience) throws InterruptedException {
    for (int look = 1; !running.isEmpty(); look++) {
      long before = steps(running);
      long deadlineNanos = System.nanoTime() + 2 * patience.toNanos();
      List<Running> left = new ArrayList<>();
      for (Running one : running) {
        if (!one.end.await(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          left.add(one);
        }
      }
      boolean stuck = steps(running) == before;
      running.retainAll(left);
      if (stuck || look == LOOKS) {
        String state = stuck ? "stuck" : "slow, not stuck: still making progress";
        for (Running one : running) {
          report(one.member, state + " " + where(one.stack()));
        }
        return;
      }
    }
  }

  private static long steps(List<Running> running) {
    return running.stream().mapToLong(one -> one.member.steps()).sum();
  }

  private void report(Member member, String what) {
    problems.add("member " + member.index() + ": " + what);
  }

  private static String where(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .filter(frame -> frame.getClassName().startsWith("dev.weft."))
        .limit(FRAMES_SHOWN)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .collect(Collectors.joining(" < ", "at ", ""));
  }
}
