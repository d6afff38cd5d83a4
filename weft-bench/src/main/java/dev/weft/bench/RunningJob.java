package dev.weft.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A job whose ranks sleep on a socket until they are given a turn, so that the jobs of all stacks
 * can be alive at once. A turn is a line to every rank, and ends when each has answered with a
 * line: rank 0 with the nanoseconds of one operation, and the others with an empty one.
 */
final class RunningJob implements AutoCloseable {
  private static final Duration TIME_TO_END = Duration.ofSeconds(30);

  /** How long a job may take to start, or overrun a turn. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Stack stack;
  private final Process process;
  private final List<SocketChannel> ranks = new ArrayList<>();
  private final List<BufferedReader> answers = new ArrayList<>();
  private volatile boolean wasStuck;

  /** Returns when every rank has called at a socket in the directory. */
  RunningJob(Stack stack, Shape shape, Path directory) throws IOException {
    this.stack = stack;
    Path socket = directory.resolve("turns");
    List<String> command = new ArrayList<>(stack.command().apply(shape));
    command.addAll(List.of(socket.toString(), shape == Shape.THREADS ? "multiple" : "single"));
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(socket));
      process =
          new ProcessBuilder(command).inheritIO().redirectInput(new File("/dev/null")).start();
      Thread.startVirtualThread(() -> closeAtExit(server));
      Thread alarm = endAfter(PATIENCE);
      try {
        while (ranks.size() < shape.ranks()) {
          ranks.add(server.accept());
          answers.add(new BufferedReader(Channels.newReader(ranks.getLast(), US_ASCII)));
        }
      } finally {
        alarm.interrupt();
      }
    } catch (ClosedChannelException ended) {
      throw new IOException(endOf(stack) + " as it started", ended);
    } finally {
      Files.deleteIfExists(socket);
    }
  }

  /** So that nobody waits for a job that has failed to start. */
  private void closeAtExit(ServerSocketChannel server) {
    try (server) {
      process.waitFor();
    } catch (IOException | InterruptedException closedAnyway) {
      // Nothing more can be done for the thread that accepts.
    }
  }

  private Thread endAfter(Duration time) {
    return Thread.startVirtualThread(
        () -> {
          try {
            Thread.sleep(time);
            wasStuck = true;
            process.destroy();
          } catch (InterruptedException inTime) {
            // The job has answered.
          }
        });
  }

  private String endOf(Stack stack) {
    return "the job of '" + stack.name() + (wasStuck ? "' got stuck" : "' ended");
  }

  Stack stack() {
    return stack;
  }

  /** Gives the job a turn, and returns the nanoseconds of one operation. */
  double turn(Work work, int lead, double seconds) throws IOException {
    Thread alarm = endAfter(PATIENCE.plusSeconds((long) seconds));
    try {
      for (SocketChannel rank : ranks) {
        rank.write(US_ASCII.encode(work.order(lead, seconds)));
      }
      return answer(work);
    } finally {
      alarm.interrupt();
    }
  }

  private double answer(Work work) throws IOException {
    StringBuilder nanos = new StringBuilder();
    for (BufferedReader answer : answers) {
      String line = answer.readLine();
      if (line == null) {
        throw new IOException(endOf(stack) + " in " + work.kind());
      }
      nanos.append(line);
    }
    return Double.parseDouble(nanos.toString());
  }

  /** Ranks end when their socket is closed. */
  @Override
  public void close() throws IOException {
    for (SocketChannel rank : ranks) {
      rank.close();
    }
    try {
      if (!process.waitFor(TIME_TO_END)) {
        throw new IOException("the job of '" + stack.name() + "' did not end");
      }
      if (process.exitValue() != 0) {
        throw new IOException(
            "the job of '" + stack.name() + "' ended with status " + process.exitValue());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      process.destroy();
    }
  }
}
