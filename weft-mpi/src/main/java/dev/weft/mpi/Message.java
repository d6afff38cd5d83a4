package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Claim;

/**
 * A message that {@link Communicator#claim} has set aside, to be received once.
 *
 * {@snippet :
 * Message message = world.claim(Communicator.ANY_SOURCE, RESULT);
 * double[] result = new double[(int) message.status().count()];
 * message.recv(Data.of(result));
 * }
 */
public final class Message {
  private final Claim<Status> claim;

  Message(Claim<Status> claim) {
    this.claim = claim;
  }

  /** Its source, tag and size. */
  public Status status() {
    return claim.status();
  }

  /** Receives it. */
  public Status recv(Data data) {
    try (Call call = claim.begin()) {
      Data.bind(call.output(), data);
      return claim.receive(call);
    }
  }

  /** Starts to receive it. */
  public Request irecv(Data data) {
    try (Call call = claim.begin()) {
      Data.bind(call.output(), data);
      return new Request(claim.startReceive(call));
    }
  }

  @Override
  public String toString() {
    return status().toString();
  }
}
