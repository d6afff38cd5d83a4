package dev.weft.mpi.dynamic;

import dev.weft.fabric.ClaimedMessage;
import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.error.Errors;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One end of the talk through a port. It is an endpoint of its own, so a port's name gives no
 * access to the rank that opened it, and is worth nothing once the port is closed. Like other
 * calls, its waits outlast an interrupt.
 */
final class Line implements AutoCloseable {
  /** A group of 4,096 ranks takes under 1 MiB. */
  private static final int MOST_BYTES = 64 << 20;

  /** How long closing waits for a peer that is stopped. */
  private static final Duration PARTING = Duration.ofSeconds(2);

  /** A message, with its sender. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Letter(Peer sender, byte[] bytes) {}

  private final LocalRank local;
  private final Endpoint endpoint;
  private final Runnable closer = this::close;

  Line(LocalRank local, Errors errors) {
    this.local = local;
    if (!local.bootstrap().isLaunched()) {
      throw errors.of(ErrorClass.PORT, "cannot meet other jobs: " + Bootstrap.NO_LAUNCHER);
    }
    try {
      endpoint = Endpoint.open(local.endpointSettings());
    } catch (FabricException failure) {
      throw errors.of(ErrorClass.PORT, String.valueOf(failure.getMessage()));
    }
    local.onClose(closer);
  }

  Endpoint endpoint() {
    return endpoint;
  }

  /** Returns false if the message had not left in time. */
  boolean send(Peer peer, long tag, byte[] bytes, Deadline deadline) {
    Request request = peer.send(MemorySegment.ofArray(bytes), tag);
    try {
      patiently(() -> request.await(deadline.left()));
      return true;
    } catch (FabricException failure) {
      if (failure.reason() != FabricException.Reason.TIMED_OUT) {
        throw failure;
      }
      return false;
    }
  }

  /** Empty if none came in time. One that is too long to be true is given as one of no bytes. */
  Optional<Letter> receive(Match match, Deadline deadline) {
    return patiently(() -> endpoint.claim(match, deadline.left())).map(Line::read);
  }

  private static Letter read(ClaimedMessage message) {
    long length = message.envelope().length();
    byte[] bytes = new byte[length > MOST_BYTES ? 0 : (int) length];
    if (length > MOST_BYTES) {
      message.discard();
    } else {
      Request request = message.receive(MemorySegment.ofArray(bytes));
      patiently(request::await);
    }
    return new Letter(message.envelope().peer(), bytes);
  }

  private static <T> T patiently(Supplier<T> wait) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return wait.get();
        } catch (FabricException failure) {
          if (failure.reason() != FabricException.Reason.INTERRUPTED) {
            throw failure;
          }
          interrupted |= Thread.interrupted();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    endpoint.close(PARTING);
    local.notOnClose(closer);
  }
}
