package dev.weft.mpi.object;

import java.io.IOException;

/** Why an object is not encoded or decoded, in words that are fit for the user as they are. */
final class Refusal extends IOException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason);
  }

  Refusal(String reason, Throwable cause) {
    super(reason, cause);
  }
}
