package dev.weft.mpi.core;

import dev.weft.fabric.platform.Platform;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that use a rank: who has called it, and which tasks of its own are under way. */
public final class Callers {
  private final Platform platform;
  private final Thread opener = Thread.currentThread();
  private final Set<Thread> tasks = ConcurrentHashMap.newKeySet();

  /** Counts a task from before its thread exists. */
  private final AtomicInteger taskCount = new AtomicInteger();

  private volatile boolean hasOthers;

  Callers(Platform platform) {
    this.platform = platform;
  }

  /** The thread that joined the job. */
  public Thread opener() {
    return opener;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isOpener() {
    return Thread.currentThread() == opener;
  }

  /** Notes that the current thread is making a call. */
  public void add() {
    if (!isOpener() && !hasOthers && !isTask(Thread.currentThread())) {
      hasOthers = true;
    }
  }

  /** Whether a thread of the application other than the opener has ever called. */
  public boolean hasOthers() {
    return hasOthers;
  }

  public boolean isTask(Thread thread) {
    return tasks.contains(thread);
  }

  public int taskCount() {
    return taskCount.get();
  }

  void startTask(String name, Runnable task) {
    taskCount.incrementAndGet();
    try {
      // In a lambda, since an error names the outermost method of the library on its stack.
      platform.startTask(
          name,
          () -> {
            try {
              tasks.add(Thread.currentThread());
              task.run();
            } finally {
              tasks.remove(Thread.currentThread());
              taskCount.decrementAndGet();
            }
          });
    } catch (RuntimeException | Error noThread) {
      taskCount.decrementAndGet();
      throw noThread;
    }
  }
}
