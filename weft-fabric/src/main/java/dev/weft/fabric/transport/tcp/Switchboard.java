package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What dials and ports share: the identity, the links, and the handshakes that are under way. */
final class Switchboard {
  /** A piece of work that may have to be done by a certain time. */
  interface Timed {
    /**
     * Does what is due, and returns the nanoseconds until the next, or {@link Platform#FOREVER}.
     */
    long expire(long nowNanos);
  }

  final long self;
  final Network network;
  final TcpLinks links;
  final long patienceNanos;
  final Set<Dial> dials = new LinkedHashSet<>();
  final Set<Port> ports = new LinkedHashSet<>();

  /** Clients that have yet to prove a secret, oldest first. */
  final SequencedSet<Admission> admissions = new LinkedHashSet<>();

  /**
   * Whether a listener that says nothing is given up. In a job it can only be a rank that is slow.
   */
  boolean timesHello = true;

  private final Platform platform;
  private @Nullable Random random;
  private boolean hasTimer;
  private long dueNanos;

  /** Whether a thread sleeps that will wake in time for {@link #dueNanos}. */
  private boolean isDueCovered;

  Switchboard(long self, Network network, TcpLinks links, Platform platform, long patienceNanos) {
    this.self = self;
    this.network = network;
    this.links = links;
    this.platform = platform;
    this.patienceNanos = patienceNanos;
  }

  byte[] newHello() {
    // Made late, because it takes tens of milliseconds and many jobs never use TCP.
    if (random == null) {
      random = new SecureRandom();
    }
    return Handshake.hello(self, random);
  }

  /** Whether this endpoint has sent a peer a proof, and so may have been accepted by it. */
  boolean awaitsVerdictOf(long peer) {
    return dials.stream().anyMatch(dial -> dial.awaitsVerdictOf(peer));
  }

  void open(long peer, Network.Socket socket, byte[] preamble) {
    links.open(peer, socket, preamble);
    if (HostTimeout.appliesTo(socket.remote())) {
      wakeIn(links.timeout.lookNanos());
    }
    List.copyOf(dials).forEach(dial -> dial.onOpen(peer));
  }

  boolean isBusy() {
    return !dials.isEmpty() || !admissions.isEmpty();
  }

  long now() {
    return platform.nanoTime();
  }

  /** Sees to it that everything timed is asked again within this time. */
  void wakeIn(long nanos) {
    long now = now();
    if (nanos != Platform.FOREVER && (!hasTimer || nanos < dueNanos - now)) {
      hasTimer = true;
      dueNanos = now + nanos;
      isDueCovered = false;
    }
  }

  /**
   * How long the endpoint may sleep. Each call that leaves the engine asks again while a thread
   * sleeps, and must not wake it for a timer that it knows of.
   */
  long arm() {
    long nanos = isDueCovered ? Platform.FOREVER : nanosUntilDue();
    isDueCovered = true;
    return nanos;
  }

  void disarm() {
    isDueCovered = false;
  }

  private long nanosUntilDue() {
    return hasTimer ? Math.max(0, dueNanos - now()) : Platform.FOREVER;
  }

  /** Does what is due, and returns whether anything was. */
  boolean runTimers() {
    if (nanosUntilDue() > 0) {
      return false;
    }
    hasTimer = false;
    List<Timed> all = new ArrayList<>(dials);
    all.addAll(admissions);
    all.addAll(ports);
    all.add(links);
    for (Timed timed : all) {
      wakeIn(timed.expire(now()));
    }
    return true;
  }
}
