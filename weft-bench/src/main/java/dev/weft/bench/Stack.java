package dev.weft.bench;

import java.io.IOException;
import java.util.List;

/** An MPI that can run the ranks' program. */
public interface Stack {
  /** How many ranks there are, and whether they talk over TCP on loopback, or shared memory. */
  record Job(int ranks, boolean tcp) {}

  /** Runs a job to its end, and returns its exit status. */
  int run(Job job, List<String> arguments) throws IOException;
}
