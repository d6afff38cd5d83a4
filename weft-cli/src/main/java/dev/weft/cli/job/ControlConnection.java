package dev.weft.cli.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.output.Console;
import dev.weft.mpi.boot.ControlMessage;
import dev.weft.mpi.boot.ControlMessage.Fate;
import dev.weft.mpi.boot.ControlMessage.Verb;
import dev.weft.mpi.boot.Recipe;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers the requests of one rank. An event is posted before its request is answered, so it is
 * ahead of everything that the rank goes on to cause, its own exit included.
 */
final class ControlConnection {
  private static final ControlMessage OK = ControlMessage.of(Verb.OK);

  /**
   * Who is at the other end.
   *
   * @param isMain whether the rank keeps this connection for as long as it lives
   */
  private record Caller(Cohort cohort, int rank, boolean isMain) {
    int process() {
      return cohort.firstProcess() + rank;
    }
  }

  private final Family family;
  private final Spawner spawner;
  private final Console console;
  private final Consumer<Event> events;
  private @Nullable Caller caller;

  ControlConnection(Family family, Spawner spawner, Console console, Consumer<Event> events) {
    this.family = family;
    this.spawner = spawner;
    this.console = console;
    this.events = events;
  }

  /**
   * Returns when the connection ends. A bad request is refused, and ends it.
   *
   * @param hasHungUp asked at the end: whether that was the rank's doing, and not the network's
   */
  void serve(InputStream requests, OutputStream out, BooleanSupplier hasHungUp) {
    InputStream in = new BufferedInputStream(requests);
    try {
      try {
        while (true) {
          out.write(answer(ControlMessage.parse(readLine(in))).encode());
        }
      } catch (IllegalArgumentException bad) {
        if (caller != null) {
          String cause = "sent the launcher a bad request: " + bad.getMessage();
          events.accept(new Event.Aborted(caller.process(), Verdict.FAILURE, cause));
        }
        out.write(ControlMessage.refusal(bad).encode());
      }
    } catch (IOException | InterruptedException ended) {
      if (caller != null && caller.isMain && hasHungUp.getAsBoolean()) {
        events.accept(new Event.Disconnected(caller.process()));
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
    if ((caller == null) != (request.verb() == Verb.HELLO || request.verb() == Verb.ALSO)) {
      throw new IllegalArgumentException("HELLO must come first, and once");
    }
    if (caller == null) {
      caller = greet(request);
      return OK;
    }
    try {
      return answer(request, caller);
    } catch (IOException | LaunchException refused) {
      return ControlMessage.refusal(refused);
    }
  }

  private ControlMessage answer(ControlMessage request, Caller from)
      throws IOException, InterruptedException {
    Exchange exchange = from.cohort.exchange();
    switch (request.verb()) {
      case PUT -> exchange.put(from.rank, request.field(0), request.field(1));
      case FENCE -> {
        events.accept(new Event.Fenced(from.process()));
        exchange.fence();
      }
      case GET -> {
        return value(get(request.field(0), request.field(1), request.field(2)));
      }
      case NOTE -> console.note(request.field(0));
      case FINALIZE -> {
        exchange.leave(from.rank);
        events.accept(new Event.Finalized(from.process()));
      }
      case SUSPECT -> suspect(from, request.field(0), request.field(1), request.field(2));
      case LOST -> {
        return value(judgeLoss(from, request.field(0), request.field(1)).name());
      }
      case ABORT ->
          events.accept(
              new Event.Aborted(
                  from.process(), Integer.parseInt(request.field(0)), request.field(1)));
      case END ->
          events.accept(
              new Event.Stopped(Verdict.of(Integer.parseInt(request.field(0)), request.field(1))));
      case SPAWN -> {
        int job = spawner.spawn(from.cohort, from.rank, Recipe.fromFields(request.fields()));
        return value(Integer.toString(job));
      }
      case PUBLISH -> family.names.publish(request.field(0), request.field(1));
      case LOOK_UP -> {
        return family.names.lookUp(request.field(0)).map(ControlConnection::value).orElse(OK);
      }
      case UNPUBLISH -> family.names.unpublish(request.field(0), request.field(1));
      case HELLO, ALSO, OK, VALUE, REFUSED ->
          throw new IllegalArgumentException(request.verb() + " is not a request");
    }
    return OK;
  }

  private Caller greet(ControlMessage hello) {
    Cohort cohort =
        family
            .withSecret(hello.field(1))
            .orElseThrow(() -> new IllegalArgumentException("that is not this job's secret"));
    if (!hello.field(0).equals(ControlMessage.VERSION)) {
      throw new IllegalArgumentException(
          "the library speaks version %s of the launcher's protocol, but the launcher speaks %s"
              .formatted(hello.field(0), ControlMessage.VERSION));
    }
    Caller greeted = new Caller(cohort, rankOf(hello.field(2), cohort), hello.verb() == Verb.HELLO);
    if (greeted.isMain) {
      if (!cohort.exchange().join(greeted.rank)) {
        throw new IllegalArgumentException("rank " + greeted.rank + " has already joined this job");
      }
      events.accept(new Event.Joined(greeted.process()));
    }
    return greeted;
  }

  /**
   * Holds a rank back while the launcher learns the fate of the one that it suspects. If that has
   * died, the job ends and says so once, and not once for each rank that was waiting for it.
   */
  private void suspect(Caller from, String job, String rank, String seen)
      throws InterruptedException {
    Cohort cohort = family.numbered(Integer.parseInt(job)).orElse(null);
    if (cohort != null && !cohort.exchange().hasLeft(rankOf(rank, cohort))) {
      String evidence = seen.isEmpty() ? "" : family.nameOf(from.process()) + ": " + seen;
      events.accept(new Event.Suspected(cohort.firstProcess() + rankOf(rank, cohort), evidence));
      Thread.sleep(Duration.ofNanos(Referee.HOLD_NANOS));
    }
  }

  /** Of two ranks that have lost each other, the first to say so is believed. */
  private Fate judgeLoss(Caller from, String job, String rank) {
    Cohort cohort = family.numbered(Integer.parseInt(job)).orElse(null);
    synchronized (family) {
      if (from.cohort.exchange().isLost(from.rank)) {
        // The rank that has lost it may not have posted this yet, and the abort must come after.
        events.accept(new Event.Suspected(from.process()));
        return Fate.ASKER_DIED;
      }
      if (cohort == null || !cohort.exchange().lose(rankOf(rank, cohort))) {
        return Fate.LEFT;
      }
    }
    events.accept(new Event.Suspected(cohort.firstProcess() + rankOf(rank, cohort)));
    return Fate.DIED;
  }

  private String get(String job, String rank, String key) throws IOException {
    Cohort cohort =
        family
            .numbered(Integer.parseInt(job))
            .orElseThrow(() -> new IOException("job " + job + " is not running"));
    int owner = rankOf(rank, cohort);
    return cohort
        .exchange()
        .get(owner, key)
        .orElseThrow(() -> new IOException("rank " + owner + " has not put " + key));
  }

  private static int rankOf(String text, Cohort cohort) {
    int number = Integer.parseInt(text);
    if (number < 0 || number >= cohort.size()) {
      throw new IllegalArgumentException(
          "there is no rank " + number + " in a job of " + cohort.size());
    }
    return number;
  }

  private static ControlMessage value(String text) {
    return ControlMessage.of(Verb.VALUE, text);
  }
}
