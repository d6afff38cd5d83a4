package dev.weft.fabric.transport.library;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Registration;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the links of one endpoint share: the library, the list of chores, and one timer. */
final class Hub {
  /** For Weft's own tests: gives the library reads and writes on sockets too, which is not safe. */
  private static final String FORCE_REMOTE_LANE = "weft-fabric.test.force-remote-lane";

  /** A send is exposed before it has matched, so nothing else bounds the memory that sends lock. */
  private static final long MOST_EXPOSED_BYTES = 256 << 20;

  final long self;
  final Nic nic;
  final Registry registry;
  final Slots slots;
  final Consumer<String> notes;

  /** Whether the user named this transport, so that TCP may not stand in for it. */
  final boolean isRequired;

  /** Whether large transfers are the library's reads and writes, and not frames. */
  final boolean hasRemoteLane;

  final long connectNanos;
  final long hostTimeoutNanos;

  /** The links that have something to do which no arrival will bring about. */
  final ArrayDeque<LibraryLink> chores = new ArrayDeque<>();

  /** Whether a chore has come up since they were last tried. */
  boolean hasNewChore;

  /** How many links wait for something on their lifelines. */
  int listeners;

  /**
   * How many sends, transfers and exposures are out. A library may need polls for those, and not
   * say so.
   */
  int outstanding;

  /** How much of the application's memory is open to peers. */
  long exposedBytes;

  /** Whether the library has been made to let go of everything. */
  boolean isStopped;

  private final Platform platform;
  private boolean hasTimer;
  private long dueNanos;
  private boolean hasNotedCopying;

  Hub(
      long self,
      Nic nic,
      boolean isRequired,
      Settings settings,
      Platform platform,
      Consumer<String> notes) {
    this.self = self;
    this.nic = nic;
    this.isRequired = isRequired;
    this.platform = platform;
    this.notes = notes;
    hasRemoteLane = nic.isRdma() || Boolean.getBoolean(FORCE_REMOTE_LANE);
    registry = new Registry(nic);
    slots = new Slots(nic, registry);
    connectNanos = settings.number(Setting.CONNECT_MILLIS) * 1_000_000;
    hostTimeoutNanos = settings.number(Setting.HOST_TIMEOUT_SECONDS) * 1_000_000_000;
  }

  long now() {
    return platform.nanoTime();
  }

  /** Sees to it that every link is asked for what is due, by this time. */
  void wakeAt(long nanos) {
    if (!hasTimer || nanos - dueNanos < 0) {
      hasTimer = true;
      dueNanos = nanos;
    }
  }

  long nanosUntilDue() {
    return hasTimer ? Math.max(0, dueNanos - now()) : Platform.FOREVER;
  }

  void clearTimer() {
    hasTimer = false;
  }

  /** One message alone may be of any size. */
  boolean mayExpose(long bytes) {
    return exposedBytes == 0 || bytes <= MOST_EXPOSED_BYTES - exposedBytes;
  }

  /** Registers memory of the application's, or returns null so that it goes in frames. */
  @Nullable Registration tryToRegister(long address, long length, Registration.Use use) {
    try {
      return isStopped ? null : registry.add(address, length, use);
    } catch (IOException failure) {
      noteCopying(String.valueOf(failure.getMessage()));
      return null;
    }
  }

  void noteCopying(String why) {
    if (!hasNotedCopying) {
      hasNotedCopying = true;
      notes.accept("some large messages are copied, because " + why);
    }
  }
}
