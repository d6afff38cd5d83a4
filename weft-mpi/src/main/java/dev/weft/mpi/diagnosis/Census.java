package dev.weft.mpi.diagnosis;

import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.report.Stack;
import dev.weft.mpi.report.Statement.Stir;
import dev.weft.mpi.report.Statement.Threads;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether any thread of the application could still make a call. States alone cannot
 * tell: two threads that keep waking each other both seem to wait nearly all the time. So none may
 * have used the processor since the last look, and the kernel must have none ready to run.
 */
final class Census {
  private static final int MOST_STACKS = 200;

  /** The JVM's own threads, if they are in one of its groups. */
  private static final String OF_JVM =
      "Reference Handler|Finalizer|Signal Dispatcher|Notification Thread|Attach Listener"
          + "|Common-Cleaner|Cleaner-\\d+|VirtualThread-unblocker|MasterPoller"
          + "|(Read|Write)-Poller|(JFR|JDWP) .*";

  /** Those that it puts in the application's group. */
  private static final String AMONG_APPLICATION =
      "DestroyJavaVM|JFR (Periodic Tasks|Recording Scheduler)";

  private final Platform platform;
  private final Thread background;

  /** The fingerprint of the last look, and what a closer look found while it stayed so. */
  private long lastFingerprint;

  private @Nullable Threads closeLook;

  Census(Platform platform, Thread background) {
    this.platform = platform;
    this.background = background;
  }

  /**
   * Looks at the threads.
   *
   * @param waiting those that wait in the library
   * @param isAlone whether the others do not count
   * @param wantsStacks whether to describe all, and to prove nothing
   */
  synchronized Threads take(Set<Thread> waiting, boolean isAlone, boolean wantsStacks) {
    Thread[] all = platformThreads();
    List<Thread> others = new ArrayList<>();

    for (Thread thread : all) {
      if (!isBystander(thread) && (wantsStacks || !waiting.contains(thread))) {
        others.add(thread);
      }
    }
    boolean hasVirtual = VirtualThreads.mayExist(all);
    try {
      if (wantsStacks) {
        return new Threads(Stir.UNKNOWN, 0, everyStack(others, hasVirtual));
      } else if (others.isEmpty() && !hasVirtual) {
        return new Threads(Stir.STILL, 0, List.of());
      } else if (isAlone && !waiting.isEmpty()) {
        return new Threads(
            others.stream().allMatch(VirtualThreads::serves) ? Stir.STILL : Stir.DISREGARDED,
            0,
            List.of());
      }
      return examine(others, waiting, hasVirtual);
    } catch (IOException | LinkageError | UnsupportedOperationException cannotTell) {
      return new Threads(Stir.ACTIVE, 0, List.of());
    }
  }

  /** The progress thread of another endpoint may run the application's callbacks. */
  private boolean isBystander(Thread thread) {
    String name = thread.getName();
    if (platform.hasStarted(thread)) {
      return thread.equals(background) || !name.equals(background.getName());
    }
    ThreadGroup group = thread.getThreadGroup();
    boolean isOfJvm =
        group != null
            && (group.getParent() == null || "InnocuousThreadGroup".equals(group.getName()));
    return name.matches(isOfJvm ? OF_JVM + "|" + AMONG_APPLICATION : AMONG_APPLICATION);
  }

  private static Thread[] platformThreads() {
    ThreadGroup root = VirtualThreads.rootGroup();
    for (int room = 64; ; room *= 2) {
      Thread[] threads = new Thread[room];
      int count = root.enumerate(threads);
      if (count < room) {
        return Arrays.copyOf(threads, count);
      }
    }
  }

  private Threads examine(List<Thread> others, Set<Thread> waiting, boolean hasVirtual)
      throws IOException {
    for (Thread thread : others) {
      Stack stack =
          VirtualThreads.isCarrier(thread) ? null : Stacks.of(thread, /* isSuspended= */ false);
      if (stack != null && !stack.doing().isInert()) {
        return new Threads(Stir.ACTIVE, 0, List.of(stack));
      }
    }
    long fingerprint = fingerprint(others, waiting);
    if (fingerprint != lastFingerprint) {
      lastFingerprint = fingerprint;
      closeLook = null;
      return new Threads(Stir.RESTING, fingerprint, List.of());
    }
    if (closeLook == null) {
      List<Stack> stacks = stacks(others, hasVirtual ? VirtualThreads.stacks(waiting) : List.of());
      stacks.removeIf(stack -> stack.doing().isInert());
      closeLook =
          new Threads(stacks.isEmpty() ? Stir.STILL : Stir.ACTIVE, fingerprint, first(stacks));
    }
    Threads found = closeLook;
    if (found.stir() == Stir.ACTIVE && found.stacks().getFirst().doing() == Stack.Doing.SUSPENDED) {
      closeLook = null;
    }
    boolean isSure =
        found.stir() == Stir.ACTIVE
            || (RunQueue.empties(platform) && fingerprint(others, waiting) == fingerprint);
    return isSure ? found : new Threads(Stir.RESTING, fingerprint, List.of());
  }

  private static long fingerprint(List<Thread> others, Set<Thread> waiting) {
    ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    long sum = 0;
    for (Thread thread : others) {
      long nanos = bean.getThreadCpuTime(thread.threadId());
      if (nanos < 0) {
        throw new UnsupportedOperationException(
            "the thread has ended, or its time is not measured");
      }
      sum += thread.threadId() * 0x9E3779B97F4A7C15L + nanos;
    }
    for (Thread thread : waiting) {
      sum -= thread.threadId() * 0xC2B2AE3D27D4EB4FL;
    }
    return sum;
  }

  private static List<Stack> everyStack(List<Thread> threads, boolean hasVirtual) {
    try {
      return first(stacks(threads, hasVirtual ? VirtualThreads.stacks(Set.of()) : List.of()));
    } catch (IOException noDump) {
      return first(stacks(threads, List.of()));
    }
  }

  private static List<Stack> stacks(List<Thread> threads, List<Stack> virtual) {
    ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    List<Stack> stacks = new ArrayList<>();
    for (Thread thread : threads) {
      if (!VirtualThreads.isCarrier(thread)) {
        ThreadInfo info = bean.getThreadInfo(thread.threadId());
        stacks.add(Stacks.of(thread, info != null && info.isSuspended()));
      }
    }
    stacks.addAll(virtual);
    return stacks;
  }

  /** Those that can act come before those that cannot. */
  private static List<Stack> first(List<Stack> stacks) {
    return stacks.stream()
        .sorted(Comparator.comparing(stack -> stack.doing().isInert()))
        .limit(MOST_STACKS)
        .toList();
  }
}
