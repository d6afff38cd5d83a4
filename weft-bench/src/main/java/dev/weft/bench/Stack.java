package dev.weft.bench;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;

/** An MPI that can run the ranks' program. */
public interface Stack {
  /** How many ranks there are, and whether they talk over TCP on loopback, or shared memory. */
  record Job(int ranks, boolean tcp) {}

  /** Runs a job to its end, and returns its exit status. */
  int run(Job job, List<String> arguments) throws IOException;

  /** Runs a command on this process's output streams, and returns its exit status. */
  static int execute(List<String> command) throws IOException {
    Process process =
        new ProcessBuilder(command).inheritIO().redirectInput(new File("/dev/null")).start();
    try {
      return process.waitFor();
    } catch (InterruptedException interrupted) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
