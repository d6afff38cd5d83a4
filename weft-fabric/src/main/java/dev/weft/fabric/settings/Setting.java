package dev.weft.fabric.settings;

import java.util.Locale;

/** A tunable of the library. Each is a flag, an environment variable and a system property. */
@SuppressWarnings("ImmutableEnumChecker") // A domain is a record of numbers or of a fixed list.
public enum Setting {
  TRANSPORT(
      Domain.transports(),
      "auto",
      "How ranks reach each other: shm, tcp, ofi[:PROVIDER] or ucx. auto is shm within a host, and between hosts RDMA if there is any, else tcp."),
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
      "How long a waiting rank polls before it sleeps, when each rank has a core."),
  OBJECT_SIZE(
      Domain.bytes(1 << 10, 15L << 30), "8G", "The most bytes that an object may be encoded in."),
  OBJECT_DEPTH(
      Domain.count(1, 1_000_000),
      "1000",
      "How deeply the objects in a message of Java serialization may be nested."),
  OBJECT_FILTER(
      Domain.serialFilter(),
      "",
      "The classes that Java serialization accepts from other ranks. By default it takes all."),
  STRICT(
      Domain.onOrOff(),
      "off",
      "Whether doubtful use of MPI is an error, and the checks that cost time are made."),
  ON_DEADLOCK(
      Domain.oneOf("end", "report"),
      "end",
      "What follows the report of a deadlock: end the job with status 35, or leave it for a debugger."),
  STALL_SECONDS(
      Domain.count(0, 1_000_000),
      "60",
      "How long a rank may wait before the job says for whom. With 0 it never does."),
  SURVIVE(
      Domain.onOrOff(),
      "off",
      "Whether the job goes on when a rank dies. Calls that need that rank then fail."),
  HOST_TIMEOUT_SECONDS(
      Domain.count(2, 86_400),
      "30",
      "How long another host may leave the network unanswered before its ranks count as dead."),
  START_SECONDS(
      Domain.count(0, 1_000_000),
      "300",
      "How long ranks that another launcher started wait for each other to open their sessions. With 0 there is no limit."),
  PMIX_LIBRARY(
      Domain.path(),
      "",
      "The libpmix for Open MPI's mpirun and srun --mpi=pmix, if not the launcher's own."),
  TRACE(Domain.path(), "", "A file for a timeline of all ranks, which Perfetto opens.");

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

  /** Whether it is off unless asked for, so that its flag needs no value. */
  public boolean isSwitch() {
    return domain.equals(Domain.onOrOff());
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
