package dev.weft.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.SearchPath;
import dev.weft.cli.place.HostName;
import dev.weft.cli.trunk.Trunk;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** The ssh or srun that runs an agent, and the pipes to it. */
final class Carrier {
  /** How long a host may take to log in and start a JVM, beyond the time to reach it. */
  private static final Duration START = Duration.ofSeconds(30);

  private static final Duration LAST_WORDS = Duration.ofSeconds(1);
  private static final int BEATS_A_TIMEOUT = 5;
  private static final int MOST_LINE_CHARS = 300;

  /** What ssh and srun say that explains no failure. */
  private static final Pattern CHATTER =
      Pattern.compile("\\s*|Warning: Permanently added.*|srun: .*(Exited with|Terminating).*");

  private final Process beat;
  private final Process process;
  private final Duration patience;
  private final Thread listener;
  private final CompletableFuture<String> version = new CompletableFuture<>();
  private volatile String complaint = "";

  /** Starts it. The patience is how long the host may be silent. */
  Carrier(HostName host, Access access, Duration patience) throws IOException {
    this.patience = patience;
    String home = Installation.script("..").toAbsolutePath().normalize().toString();
    String seconds = Long.toString(patience.toSeconds());
    List<String> agent =
        List.of("/bin/sh", "-c", Access.AGENT, "sh", home, Installation.jdk().toString(), seconds);
    String interval = Double.toString((double) patience.toSeconds() / BEATS_A_TIMEOUT);
    List<String> beats = List.of("/bin/sh", Installation.script("beat.sh").toString(), interval);
    List<Process> pipeline =
        ProcessBuilder.startPipeline(
            List.of(
                new ProcessBuilder(SearchPath.inOwnSession(beats)).redirectError(Redirect.DISCARD),
                access.process(host, agent, patience)));
    beat = pipeline.getFirst();
    process = pipeline.getLast();
    listener = Thread.ofPlatform().daemon().name("weft-complaints").start(this::listen);
    Thread.ofPlatform().daemon().name("weft-greeting").start(this::skipToGreeting);
  }

  /** Keeps the line of standard error that is most likely to explain a failure. */
  private void listen() {
    try (InputStream in = process.getErrorStream()) {
      while (true) {
        String line = readLine(in).strip();
        if (!CHATTER.matcher(line).matches() && !complaint.startsWith("weft: ")) {
          complaint = line;
        }
      }
    } catch (IOException ended) {
      // It has said everything.
    }
  }

  private void skipToGreeting() {
    try {
      String line = "";
      while (!line.startsWith(Message.GREETING)) {
        line = readLine(process.getInputStream());
      }
      complaint = "";
      version.complete(line.substring(Message.GREETING.length()));
    } catch (IOException ended) {
      version.completeExceptionally(ended);
    }
  }

  private static String readLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      } else if (line.size() < MOST_LINE_CHARS) {
        line.write(next);
      }
    }
    return line.toString(UTF_8);
  }

  /**
   * Waits for the agent.
   *
   * @throws LaunchException if it does not come, with the cause
   */
  Trunk connect() throws InterruptedException {
    long seconds = patience.plus(START).toSeconds();
    try {
      String theirs = version.get(seconds, SECONDS);
      if (!theirs.equals(Installation.version())) {
        throw LaunchException.failure(
            "it has Weft " + theirs + ", but this is Weft " + Installation.version());
      }
      return new Trunk(process.getInputStream(), beat.getOutputStream(), Trunk.End.NEAR, patience);
    } catch (ExecutionException ended) {
      throw LaunchException.failure(advised(lastWords().orElse("the connection has ended")));
    } catch (TimeoutException silent) {
      throw LaunchException.failure(
          "it has not answered for "
              + seconds
              + " s"
              + said().map(it -> " (" + it + ")").orElse(""));
    }
  }

  private static String advised(String cause) {
    if (cause.startsWith("Host key verification failed")) {
      return "ssh does not know or accept its key; log in there once by hand";
    } else if (cause.contains("Permission denied (")) {
      return cause.replaceFirst("\\.$", "")
          + "; ssh must log in with no password (see ssh-copy-id)";
    }
    return cause.startsWith("install JDK") ? "it has no Java that will do: " + cause : cause;
  }

  /** What it said as it ended, if it has ended. */
  Optional<String> lastWords() throws InterruptedException {
    return listener.join(LAST_WORDS) ? said() : Optional.empty();
  }

  private Optional<String> said() {
    return Optional.of(complaint.replaceFirst("^weft: ", "").replaceAll("\\p{Cntrl}", " "))
        .filter(words -> !words.isEmpty());
  }

  boolean hasAgent() {
    return version.state() == Future.State.SUCCESS;
  }

  /** Gives it until the deadline to end by itself, which it does once the trunk is closed. */
  void end(long deadlineNanos) throws InterruptedException {
    if (!process.waitFor(deadlineNanos - System.nanoTime(), NANOSECONDS)) {
      drop();
    }
  }

  /** An agent that is there finds its input at an end, and cleans up. */
  void drop() {
    List<ProcessHandle> helpers = process.descendants().toList();
    process.toHandle().destroyForcibly();
    helpers.forEach(ProcessHandle::destroyForcibly);
    if (!hasAgent()) {
      try {
        beat.getOutputStream().close();
      } catch (IOException closedAnyway) {
        // Nothing was buffered.
      }
    }
  }
}
