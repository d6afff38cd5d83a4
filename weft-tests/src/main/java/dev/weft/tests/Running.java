package dev.weft.tests;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** A command that has started. Closing it kills the command if it still runs. */
public final class Running implements AutoCloseable {
  private final String command;
  private final Process process;
  private final long deadlineNanos;
  private final Capture stdout;
  private final Capture stderr;

  Running(String command, Process process, Duration timeout) {
    this.command = command;
    this.process = process;
    this.deadlineNanos = System.nanoTime() + timeout.toNanos();
    this.stdout = new Capture(process.getInputStream());
    this.stderr = new Capture(process.getErrorStream());
  }

  public long pid() {
    return process.pid();
  }

  /** Writes the bytes to standard input and closes it, in the background. */
  public void finishInput(byte[] bytes) {
    Thread.ofPlatform().daemon().start(() -> write(bytes));
  }

  private void write(byte[] bytes) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(bytes);
    } catch (IOException unread) {
      // A command need not read its input.
    }
  }

  /** Waits until the standard output so far satisfies the condition, and returns it. */
  public String awaitStdout(Predicate<String> wanted) {
    return awaitText(stdout, wanted);
  }

  /** Waits until the standard error so far satisfies the condition, and returns it. */
  public String awaitStderr(Predicate<String> wanted) {
    return awaitText(stderr, wanted);
  }

  private String awaitText(Capture capture, Predicate<String> wanted) {
    try {
      if (!capture.awaitText(wanted, deadlineNanos)) {
        throw failure("never wrote what was awaited");
      }
      return capture.text();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was still running when the test was interrupted");
    }
  }

  /** Sends a signal, such as {@code INT}, to the command's process alone. */
  public void signal(String name) {
    Command.of("sh", "-c", "kill -s \"$0\" \"$1\"", name, pid()).run().expect(0);
  }

  /** Waits for the command to end. */
  public Result await() {
    try {
      if (!process.waitFor(deadlineNanos - System.nanoTime(), NANOSECONDS)
          || !stdout.awaitEnd(deadlineNanos)
          || !stderr.awaitEnd(deadlineNanos)) {
        throw failure("did not end in time");
      }
      return new Result(command, process.exitValue(), stdout.text(), stderr.text());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was still running when the test was interrupted");
    }
  }

  private AssertionError failure(String what) {
    return new AssertionError(
        "%s %s%n--- stdout%n%s%n--- stderr%n%s"
            .formatted(command, what, stdout.text(), stderr.text()));
  }

  /** Spares a launcher's janitor, which then ends the ranks and removes the job's directory. */
  @Override
  public void close() {
    if (process.isAlive()) {
      List<ProcessHandle> janitors = process.descendants().filter(Running::isJanitor).toList();
      process
          .descendants()
          .filter(child -> !isJanitor(child))
          .forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      // A janitor renames things in a directory that the test may be about to remove.
      while (janitors.stream().anyMatch(Running::isJanitor)) {
        LockSupport.parkNanos(2_000_000);
      }
    }
  }

  /** False once it has ended, even if nobody has reaped it. */
  private static boolean isJanitor(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("/janitor.sh ");
  }
}
