package dev.weft.bench;

import java.io.IOException;
import java.util.List;

/** An MPI that can run the ranks' program. */
public interface Stack {
  /** Runs a job to its end, and returns its exit status. */
  int run(int ranks, List<String> arguments) throws IOException;
}
