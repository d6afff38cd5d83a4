package dev.weft.mpi.dynamic;

import dev.weft.fabric.FabricException;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import java.util.Optional;

/**
 * The talk in which two leaders swap their groups through a port. A client may give up until it
 * confirms, and the port may close until it is done, so neither side is ever joined alone.
 *
 * <pre>
 *  client   ASK (its group) >                        CONFIRM >
 *  port                       &lt; ANSWER (its group)             &lt; DONE
 * </pre>
 */
final class Meeting {
  private static final long ASK = 1;
  private static final long ANSWER = 2;
  private static final long CONFIRM = 3;
  private static final long DONE = 4;

  private final Line line;
  private final byte[] own;
  private final Deadline deadline;
  private final Deadline never;
  private final Errors errors;

  Meeting(Line line, byte[] own, Deadline deadline, Errors errors) {
    this.line = line;
    this.own = own;
    this.deadline = deadline;
    this.never = Deadline.after(Deadline.NEVER, deadline.local());
    this.errors = errors;
  }

  /** Returns the group of the client that has waited longest and is still there. */
  byte[] host() {
    while (true) {
      try {
        Line.Letter ask =
            line.receive(Match.tag(ASK), deadline)
                .orElseThrow(() -> errors.of(ErrorClass.PORT, "had no client in " + deadline));
        Peer client = ask.sender();
        line.send(client, ANSWER, own, never);
        line.receive(Match.tag(CONFIRM).from(client), never);
        line.send(client, DONE, new byte[0], never);
        return ask.bytes();
      } catch (FabricException failure) {
        if (failure.reason() == FabricException.Reason.CLOSED) {
          throw errors.of(ErrorClass.PORT, "was given a port that has been closed");
        }
        if (failure.peer().isEmpty()) {
          throw errors.of(ErrorClass.PORT, "failed: " + failure.getMessage());
        }
        // That client has given up or died.
      }
    }
  }

  /** Returns the group that accepts. No error repeats the address, which holds a secret. */
  byte[] visit(Peer port) {
    try {
      Line.Letter answer =
          Optional.of(port)
              .filter(_ -> line.send(port, ASK, own, deadline))
              .flatMap(_ -> line.receive(Match.tag(ANSWER).from(port), deadline))
              .orElseThrow(() -> errors.of(ErrorClass.PORT, "was not accepted in " + deadline));
      line.send(port, CONFIRM, new byte[0], never);
      line.receive(Match.tag(DONE).from(port), never);
      return answer.bytes();
    } catch (FabricException failure) {
      throw switch (failure.reason()) {
        case CLOSED ->
            errors.of(ErrorClass.SESSION, "cannot finish, because the session was closed");
        case PEER_CLOSED -> errors.of(ErrorClass.PORT, "finds that the port has been closed");
        case PEER_DIED -> errors.of(ErrorClass.PORT, "finds that the port's process has died");
        default ->
            errors.of(
                ErrorClass.PORT,
                "finds the port closed or out of reach ("
                    + port.failure().orElse(failure).getMessage()
                    + ")");
      };
    }
  }
}
