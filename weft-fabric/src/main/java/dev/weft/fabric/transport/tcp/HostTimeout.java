package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.net.InetSocketAddress;

/**
 * How long another host may stay silent, and how often its kernel is asked. That kernel answers for
 * a process that is stopped, so such a process is never taken for dead. {@code TCP_USER_TIMEOUT}
 * would do just that, once the process's window had been full for long enough.
 */
record HostTimeout(int seconds) {
  private static final int PROBES_A_TIMEOUT = 6;
  private static final int LOOKS_A_TIMEOUT = 10;

  /** Linux lets no pause between retries be longer. */
  private static final int LONGEST_RETRY_MILLIS = 120_000;

  static HostTimeout of(Settings settings) {
    return new HostTimeout((int) settings.number(Setting.HOST_TIMEOUT_SECONDS));
  }

  /** A host cannot lose touch with itself. */
  static boolean appliesTo(InetSocketAddress remote) {
    return !remote.getAddress().isLoopbackAddress();
  }

  long nanos() {
    return seconds * 1_000_000_000L;
  }

  /** How long a connection is idle before each keep-alive probe. */
  int probeSeconds() {
    return Math.max(1, seconds / PROBES_A_TIMEOUT);
  }

  /** After how many unanswered probes the kernel gives up, one more pause later. */
  int probes() {
    return Math.ceilDiv(seconds, probeSeconds()) - 1;
  }

  /**
   * The longest pause between two probes of a full window. It is no shorter, because the kernel may
   * give up by itself after twice this.
   */
  int retryMillis() {
    return Math.min(seconds * 500, LONGEST_RETRY_MILLIS);
  }

  long lookNanos() {
    return nanos() / LOOKS_A_TIMEOUT;
  }

  /** The detail of a loss. */
  String describe(InetSocketAddress remote) {
    return "its host "
        + TcpAddress.host(remote.getAddress())
        + " did not answer within the "
        + seconds
        + " s of "
        + Setting.HOST_TIMEOUT_SECONDS.flag();
  }
}
