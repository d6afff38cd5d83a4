package dev.weft.bench.rank;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import mpi.MPI;
import org.jspecify.annotations.Nullable;

/** Shares the machine with another job, if there is one. Rank 0 waits, and the others for it. */
final class Turns {
  /** Starts an argument that names the socket at which turns are given. */
  static final String PREFIX = "turns=";

  private static final double TURN_SECONDS = 0.02;

  private final @Nullable String socket;
  private final @Nullable SocketChannel channel;

  Turns(@Nullable String socket) throws IOException {
    this.socket = socket;
    channel =
        socket != null && MPI.COMM_WORLD.getRank() == 0
            ? SocketChannel.open(UnixDomainSocketAddress.of(socket))
            : null;
  }

  /** How many turns so much time is divided into. */
  int countFor(double seconds) {
    return socket == null ? 1 : Math.max(1, (int) (seconds / TURN_SECONDS));
  }

  void take() throws IOException {
    if (channel != null && channel.read(ByteBuffer.allocate(1)) < 0) {
      throw new IOException("the other job has ended early");
    }
  }

  void pass() throws IOException {
    if (channel != null) {
      channel.write(ByteBuffer.allocate(1));
    }
  }
}
