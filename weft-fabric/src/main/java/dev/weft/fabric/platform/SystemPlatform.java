package dev.weft.fabric.platform;

import dev.weft.fabric.linux.Affinity;
import dev.weft.fabric.linux.Host;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The platform of a real process. */
final class SystemPlatform implements Platform {
  /** Known by its class, since the application may give its threads any name. */
  private static final class OwnThread extends Thread {
    OwnThread(String name, Runnable body) {
      super(body, name);
      setDaemon(true);
    }
  }

  private @Nullable Affinity affinity;

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public long epochNanos() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000_000 + now.getNano();
  }

  @Override
  public void pause() {
    Thread.onSpinWait();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  public void giveWay() {
    Thread.yield();
  }

  @Override
  public void changeCore() {
    if (Host.isSupported() && Host.hasNativeAccess() && !Thread.currentThread().isVirtual()) {
      affinity().leaveCore();
    }
  }

  private synchronized Affinity affinity() {
    if (affinity == null) {
      affinity = new Affinity();
    }
    return affinity;
  }

  @Override
  public void park(long timeoutNanos) {
    if (timeoutNanos == FOREVER) {
      LockSupport.park(this);
    } else {
      LockSupport.parkNanos(this, timeoutNanos);
    }
  }

  @Override
  public void unpark(Thread thread) {
    LockSupport.unpark(thread);
  }

  @Override
  public Thread startThread(String name, Runnable body) {
    Thread thread = new OwnThread(name, body);
    thread.start();
    return thread;
  }

  @Override
  public boolean hasStarted(Thread thread) {
    return thread instanceof OwnThread;
  }

  @Override
  public void startTask(String name, Runnable body) {
    Thread.ofVirtual().name(name).start(body);
  }

  @Override
  public void atExit(String name, Runnable body) {
    try {
      Runtime.getRuntime().addShutdownHook(Thread.ofPlatform().name(name).unstarted(body));
    } catch (IllegalStateException _) {
      // The exit is under way already.
    }
  }

  @Override
  public Sleeper newSleeper(int[] descriptors) throws IOException {
    return descriptors.length == 0 ? new ParkingSleeper(this) : new PollingSleeper(descriptors);
  }
}
