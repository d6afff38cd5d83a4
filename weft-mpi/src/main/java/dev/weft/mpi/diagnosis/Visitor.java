package dev.weft.mpi.diagnosis;

import dev.weft.mpi.report.Inquiry;
import dev.weft.mpi.report.Statement.Depth;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** One connection to the {@link Reception}. No call waits, whatever the other end does. */
final class Visitor {
  private final SocketChannel channel;
  private @Nullable ByteBuffer answer;

  Visitor(SocketChannel channel) {
    this.channel = channel;
  }

  /**
   * Sends away any other user, root included. Where the system does not say who has connected, the
   * mode of the job's directory is the only guard.
   */
  void admitIfOwnerOf(Path socket) throws IOException {
    channel.configureBlocking(false);
    if (channel.supportedOptions().contains(ExtendedSocketOptions.SO_PEERCRED)
        && !channel
            .getOption(ExtendedSocketOptions.SO_PEERCRED)
            .user()
            .equals(Files.getOwner(socket))) {
      dismiss();
    }
  }

  /** Does what can be done now, and returns whether it wrote a part of the answer but not all. */
  boolean attend(Function<Depth, byte[]> answers) {
    try {
      if (answer == null) {
        ByteBuffer question = ByteBuffer.allocate(1);
        int length = channel.read(question);
        if (length == 0) {
          return false;
        }
        Optional<Depth> depth = length < 0 ? Optional.empty() : Inquiry.depthOf(question.get(0));
        answer = ByteBuffer.wrap(depth.map(answers).orElse(new byte[0]));
      }
      int written = channel.write(answer);
      if (answer.hasRemaining()) {
        return written > 0;
      }
    } catch (IOException gone) {
      // It has hung up, or was not let in.
    }
    dismiss();
    return false;
  }

  boolean hasLeft() {
    return !channel.isOpen();
  }

  void dismiss() {
    try {
      channel.close();
    } catch (IOException closedAnyway) {
      // The descriptor is released all the same.
    }
  }
}
