package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.PeerId;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An effort to reach an endpoint at one of several addresses. Attempts start a moment apart, and
 * the first at which the right endpoint answers is the one that goes on. All calls need the
 * engine's lock.
 */
public final class Dial implements Switchboard.Timed {
  static final String WRONG_SECRET = "it has another secret";
  static final String LOST_BEFORE = "an earlier connection between the two endpoints was lost";

  private static final long STAGGER_NANOS = 200_000_000;

  /** How long to leave a crossed connection to open, before asking again. */
  private static final long CROSSED_NANOS = 100_000_000;

  /** An acceptor hangs up on a dialer that is slow, as a paused JVM is, so it is tried again. */
  private static final int MOST_REDIALS = 4;

  final Switchboard board;
  final byte[] secret;

  /** The endpoint that must answer, or {@link PeerId#ANY}. */
  final long wanted;

  private final ArrayDeque<InetSocketAddress> untried;
  private final List<Attempt> attempts = new ArrayList<>();
  private final Map<InetSocketAddress, String> problems = new LinkedHashMap<>();
  private long nextStartNanos;
  private int redials;
  private boolean stopped;
  private long reached = PeerId.ANY;
  private @Nullable String failure;

  Dial(Switchboard board, long wanted, List<InetSocketAddress> addresses, byte[] secret) {
    this.board = board;
    this.wanted = wanted;
    this.secret = secret;
    this.untried = new ArrayDeque<>(addresses);
    addresses.forEach(address -> problems.put(address, "not tried"));
  }

  void start() {
    board.dials.add(this);
    startNextIn(0);
  }

  public boolean hasEnded() {
    return reached != PeerId.ANY || failure != null;
  }

  /** The peer that has been reached, or {@link PeerId#ANY} if none has. */
  public long reached() {
    return reached;
  }

  /** Each address and what went wrong there, once all have failed. */
  public @Nullable String failure() {
    return failure;
  }

  public boolean hadWrongSecret() {
    return problems.containsValue(WRONG_SECRET);
  }

  /** Gives up, unless the other side may have accepted already: it would take that for a death. */
  public void cancel() {
    untried.clear();
    redials = MOST_REDIALS;
    stopped = true;
    if (attempts.stream().noneMatch(Attempt::awaitsVerdict)) {
      end();
    }
  }

  private void startNextIn(long nanos) {
    nextStartNanos = board.now() + nanos;
    board.wakeIn(nanos);
  }

  @Override
  public long expire(long nowNanos) {
    if (!untried.isEmpty()
        && nowNanos - nextStartNanos >= 0
        && attempts.stream().noneMatch(Attempt::awaitsVerdict)) {
      nextStartNanos = nowNanos + STAGGER_NANOS;
      Attempt attempt = new Attempt(this, untried.removeFirst());
      attempts.add(attempt);
      attempt.start();
    }
    boolean mayStart = !untried.isEmpty() && attempts.stream().noneMatch(Attempt::awaitsVerdict);
    long next = mayStart ? Math.max(0, nextStartNanos - nowNanos) : Platform.FOREVER;
    for (Attempt attempt : List.copyOf(attempts)) {
      next = Math.min(next, attempt.expire(nowNanos));
    }
    return next;
  }

  boolean awaitsVerdictOf(long peer) {
    return attempts.stream().anyMatch(attempt -> attempt.awaitsVerdict() && attempt.peer() == peer);
  }

  /** The right endpoint has answered one attempt, so the others go back to wait their turn. */
  void choose(Attempt chosen) {
    for (Attempt other : List.copyOf(attempts)) {
      if (!other.equals(chosen)) {
        close(other);
        untried.addLast(other.address);
      }
    }
  }

  void onFailure(Attempt attempt, String problem, boolean hungUp) {
    close(attempt);
    problems.put(attempt.address, problem);
    if (hungUp && redials++ < MOST_REDIALS) {
      untried.addLast(attempt.address);
    }
    if (!untried.isEmpty() || !attempts.isEmpty()) {
      startNextIn(0);
      return;
    }
    String tried =
        "tried "
            + problems.entrySet().stream()
                .map(it -> TcpAddress.format(it.getKey()) + " (" + it.getValue() + ")")
                .collect(Collectors.joining(", "));
    end();
    board.links.abandon(wanted, tried);
    report(() -> failure = tried);
  }

  void onVerdict(Attempt attempt, Network.Socket socket, byte verdict) {
    long peer = attempt.peer();
    if (verdict == Handshake.LOST || board.links.isLost(peer)) {
      onFailure(attempt, LOST_BEFORE, /* hungUp= */ false);
    } else if (board.links.isOpen(peer) && verdict != Handshake.CROSSED) {
      end();
      report(() -> reached = peer);
    } else if (verdict == Handshake.ACCEPTED) {
      attempts.remove(attempt);
      end();
      board.open(peer, socket, new byte[0]);
      report(() -> reached = peer);
    } else if (stopped) {
      end();
    } else {
      close(attempt);
      untried.addFirst(attempt.address);
      startNextIn(CROSSED_NANOS);
    }
  }

  /** A link has opened, through some other connection. */
  void onOpen(long peer) {
    if (peer == wanted) {
      end();
    }
  }

  /** Shows an outcome only once the engine has had the notices before it. */
  private void report(Runnable outcome) {
    board.links.tell(
        listener -> {
          outcome.run();
          listener.onContact();
        });
  }

  private void close(Attempt attempt) {
    attempts.remove(attempt);
    attempt.close();
  }

  void end() {
    untried.clear();
    List.copyOf(attempts).forEach(this::close);
    board.dials.remove(this);
  }
}
