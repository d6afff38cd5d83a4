package dev.weft.fabric.settings;

import java.util.Locale;

/** A tunable of the library. Each is a flag, an environment variable and a system property. */
@SuppressWarnings("ImmutableEnumChecker") // A domain is a record of numbers or of a fixed list.
public enum Setting {
  TRANSPORT(
      Domain.oneOf("auto", "shm", "tcp"),
      "auto",
      "How ranks reach each other: auto is shared memory (shm) where that works, and else tcp."),
  NATIVE(
      Domain.oneOf("auto", "on", "off"),
      "auto",
      "Whether to call the C library. Without it there is only tcp, through NIO."),
  SINGLE_COPY(
      Domain.oneOf("on", "off"),
      "on",
      "Whether large off-heap messages are copied straight from process to process."),
  EAGER_LIMIT(
      Domain.orAuto(Domain.bytes(0, 1 << 20)),
      "auto",
      "The largest message that is sent without waiting for its receive: auto is 16K on shm and 64K on tcp."),
  UNEXPECTED_BUDGET(
      Domain.orAuto(Domain.bytes(0, 1L << 40)),
      "auto",
      "How much heap holds messages that have no receive yet: auto is 64M, or a quarter of a smaller heap."),
  HEADER_LIMIT(
      Domain.count(1, 1 << 28),
      "1000000",
      "How many unbuffered messages may wait for their receives. Past it a job fails, and an endpoint cuts the sender off."),
  SHM_SLOTS(
      Domain.powerOfTwo(2, 1 << 20), "1024", "How many frames a rank's shared-memory inbox holds."),
  SHM_SIZE(
      Domain.bytesPowerOfTwo(1 << 10, 1 << 28),
      "4M",
      "How much payload a rank's shared-memory inbox holds."),
  TCP_INCLUDE(Domain.interfaces(), "", "The only interfaces to listen on, the preferred first."),
  TCP_EXCLUDE(Domain.interfaces(), "", "Interfaces not to listen on."),
  TCP_BUFFER(
      Domain.orAuto(Domain.bytes(1 << 10, 1 << 30)),
      "auto",
      "The size of each socket's send buffer."),
  CONNECT_MILLIS(
      Domain.count(1, 3_600_000),
      "5000",
      "How long an address may take to answer, and a client to prove the secret."),
  SPIN_MICROS(
      Domain.count(0, 1_000_000),
      "1000",
      "How long a waiting rank polls before it sleeps, when each rank has a core.");

  private final Domain domain;
  private final String defaultText;
  private final String help;

  Setting(Domain domain, String defaultText, String help) {
    this.domain = domain;
    this.defaultText = defaultText;
    this.help = help;
  }

  /** The name in lower case with hyphens, such as {@code eager-limit}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String flag() {
    return "--" + key();
  }

  public String variable() {
    return Settings.VARIABLE_PREFIX + name();
  }

  public String property() {
    return Settings.PROPERTY_PREFIX + key();
  }

  public String defaultText() {
    return defaultText;
  }

  public String help() {
    return help;
  }

  /** The values that this setting takes, in words. */
  public String accepts() {
    return domain.describe();
  }

  /**
   * Checks a value.
   *
   * @param givenAs the flag, variable or property that held the text, for the error message
   * @throws IllegalArgumentException if this setting does not take the value
   */
  public void check(String givenAs, String text) {
    if (domain.parse(text).isEmpty()) {
      throw new IllegalArgumentException(givenAs + " is '" + text + "', but must be " + accepts());
    }
  }

  long parse(String text) {
    return domain.parse(text).orElseThrow();
  }
}
