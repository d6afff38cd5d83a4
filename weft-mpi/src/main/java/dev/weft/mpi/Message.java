package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Claim;
import dev.weft.mpi.core.Duty;
import org.jspecify.annotations.Nullable;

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
  private final @Nullable Duty duty;

  Message(Claim<Status> claim) {
    this.claim = claim;
    duty = claim.context().local().checks().ledger().claim(claim);
  }

  /** Its source, tag and size. */
  public Status status() {
    return claim.status();
  }

  /** Receives it. */
  public Status recv(Data data) {
    try (Call call = claim.begin()) {
      Data.bind(call.output(), data);
      discharge();
      return claim.receive(call);
    }
  }

  /** Starts to receive it. */
  public Request irecv(Data data) {
    try (Call call = claim.begin()) {
      Data.bind(call.output(), data);
      Request request = new Request(claim.startReceive(call));
      discharge();
      return request;
    }
  }

  @Override
  public String toString() {
    return status().toString();
  }

  private void discharge() {
    if (duty != null) {
      duty.discharge();
    }
  }
}
