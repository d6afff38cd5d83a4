package dev.weft.cli.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.output.Console;
import dev.weft.mpi.boot.ControlMessage;
import dev.weft.mpi.boot.ControlMessage.Verb;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Answers the requests of one rank. An event is posted before its request is answered, so it is
 * ahead of everything that the rank goes on to cause, its own exit included.
 */
final class ControlConnection {
  private static final int STRANGER = -1;
  private static final ControlMessage OK = ControlMessage.of(Verb.OK);

  private final String secret;
  private final Exchange exchange;
  private final Console console;
  private final Consumer<Event> events;
  private int rank = STRANGER;

  ControlConnection(String secret, Exchange exchange, Console console, Consumer<Event> events) {
    this.secret = secret;
    this.exchange = exchange;
    this.console = console;
    this.events = events;
  }

  /** Returns when the connection ends. A bad request is refused, and ends it. */
  void serve(SocketChannel channel) {
    try (channel) {
      InputStream in = new BufferedInputStream(Channels.newInputStream(channel));
      OutputStream out = Channels.newOutputStream(channel);
      try {
        while (true) {
          out.write(answer(ControlMessage.parse(readLine(in))).encode());
        }
      } catch (IllegalArgumentException bad) {
        if (rank != STRANGER) {
          String cause = "sent the launcher a bad request: " + bad.getMessage();
          events.accept(new Event.Aborted(rank, Verdict.FAILURE, cause));
        }
        out.write(refusal(String.valueOf(bad.getMessage())).encode());
      }
    } catch (IOException | InterruptedException ended) {
      if (rank != STRANGER) {
        events.accept(new Event.Disconnected(rank));
      }
    }
  }

  private static String readLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.write(next);
      if (line.size() >= ControlMessage.MAX_LINE_BYTES) {
        throw new IllegalArgumentException(
            "a line is longer than " + ControlMessage.MAX_LINE_BYTES + " bytes");
      }
    }
    return line.toString(UTF_8);
  }

  private ControlMessage answer(ControlMessage request) throws InterruptedException {
    if ((rank == STRANGER) != (request.verb() == Verb.HELLO)) {
      throw new IllegalArgumentException("HELLO must come first, and once");
    }
    switch (request.verb()) {
      case HELLO -> hello(request.field(0), request.field(1), request.field(2));
      case PUT -> exchange.put(rank, request.field(0), request.field(1));
      case FENCE -> {
        events.accept(new Event.Fenced(rank));
        exchange.fence();
      }
      case GET -> {
        return get(rankOf(request.field(0)), request.field(1));
      }
      case NOTE -> console.note(request.field(0));
      case FINALIZE -> {
        exchange.leave(rank);
        events.accept(new Event.Finalized(rank));
      }
      case SUSPECT -> suspect(rankOf(request.field(0)));
      case ABORT ->
          events.accept(
              new Event.Aborted(rank, Integer.parseInt(request.field(0)), request.field(1)));
      case OK, VALUE, REFUSED ->
          throw new IllegalArgumentException(request.verb() + " is not a request");
    }
    return OK;
  }

  private void hello(String version, String proof, String claim) {
    if (!MessageDigest.isEqual(secret.getBytes(UTF_8), proof.getBytes(UTF_8))) {
      throw new IllegalArgumentException("that is not this job's secret");
    }
    if (!version.equals(ControlMessage.VERSION)) {
      throw new IllegalArgumentException(
          "the library speaks version %s of the launcher's protocol, but the launcher speaks %s"
              .formatted(version, ControlMessage.VERSION));
    }
    int claimed = rankOf(claim);
    if (!exchange.join(claimed)) {
      throw new IllegalArgumentException("rank " + claimed + " has already joined this job");
    }
    rank = claimed;
    events.accept(new Event.Joined(rank));
  }

  /**
   * Holds a rank back while the launcher learns the fate of the one that it suspects. If that has
   * died, the job ends and says so once, and not once for each rank that was waiting for it.
   */
  private void suspect(int suspected) throws InterruptedException {
    if (!exchange.hasLeft(suspected)) {
      events.accept(new Event.Suspected(suspected));
      Thread.sleep(Duration.ofNanos(2 * Referee.GRACE_NANOS));
    }
  }

  private ControlMessage get(int owner, String key) {
    return exchange
        .get(owner, key)
        .map(value -> ControlMessage.of(Verb.VALUE, value))
        .orElseGet(() -> refusal("rank " + owner + " has not put " + key));
  }

  private int rankOf(String text) {
    int number = Integer.parseInt(text);
    if (number < 0 || number >= exchange.size()) {
      throw new IllegalArgumentException(
          "there is no rank " + number + " in a job of " + exchange.size());
    }
    return number;
  }

  private static ControlMessage refusal(String reason) {
    return ControlMessage.of(Verb.REFUSED, reason);
  }
}
