package dev.weft.mpi.diagnosis;

import dev.weft.mpi.error.CallSite;
import dev.weft.mpi.report.Stack;
import dev.weft.mpi.report.Stack.Doing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads off a thread's state and frames what it is doing. In doubt it is doing something. */
final class Stacks {
  private static final int MOST_FRAMES = 48;

  private Stacks() {}

  static Stack of(Thread thread, boolean isSuspended) {
    Thread.State state = thread.getState();
    StackTraceElement[] frames = thread.getStackTrace();
    return of(
        thread.getName(),
        state == thread.getState() ? state : Thread.State.RUNNABLE,
        frames,
        isSuspended);
  }

  static Stack of(
      String thread, Thread.State state, StackTraceElement[] frames, boolean isSuspended) {
    return new Stack(
        thread,
        isSuspended ? Doing.SUSPENDED : doing(state, frames),
        CallSite.of(frames),
        Arrays.stream(frames).limit(MOST_FRAMES).map(Stacks::format).toList());
  }

  private static String format(StackTraceElement frame) {
    String line = frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "";
    return frame.getClassName()
        + "."
        + frame.getMethodName()
        + "("
        + Objects.requireNonNullElse(frame.getFileName(), "unknown")
        + line
        + ")";
  }

  private static Doing doing(Thread.State state, StackTraceElement[] frames) {
    // The JDK's frames down to the first that is not: they say what kind of wait it is.
    List<String> top = new ArrayList<>();
    int below = 0;
    for (; below < frames.length && CallSite.isOfJdk(frames[below]); below++) {
      top.add(frames[below].getClassName() + "." + frames[below].getMethodName());
    }
    if (below < frames.length
        && frames[below].getClassName().matches("dev\\.weft\\.(fabric|mpi)\\..*")) {
      return Doing.IN_LIBRARY;
    } else if (has(top, "java.lang.System$In.")) {
      return Doing.READING_INPUT;
    } else if (has(
        top, "sun.nio.ch.", "java.io.FileInputStream.", "java.lang.Process", "java.lang.ref.")) {
      return Doing.IN_IO;
    }
    return switch (state) {
      case BLOCKED -> Doing.LOCKED_OUT;
      case WAITING -> isIdle(top) ? Doing.IDLE : Doing.WAITING;
      case TIMED_WAITING ->
          has(top, "java.lang.Thread.sleep")
              ? Doing.SLEEPING
              : isIdle(top) ? Doing.IDLE : Doing.WAITING_FOR_A_TIME;
      case NEW, RUNNABLE, TERMINATED -> Doing.COMPUTING;
    };
  }

  /**
   * A worker without work waits with a timeout only in order to retire, unless it has a schedule.
   */
  private static boolean isIdle(List<String> top) {
    String pools = "java.util.concurrent.";
    return has(top, pools + "ForkJoinPool.awaitWork", pools + "ThreadPoolExecutor.getTask")
        && !has(top, pools + "ScheduledThreadPoolExecutor", pools + "DelayQueue");
  }

  private static boolean has(List<String> frames, String... prefixes) {
    return frames.stream().anyMatch(frame -> Arrays.stream(prefixes).anyMatch(frame::startsWith));
  }
}
