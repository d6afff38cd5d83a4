package dev.weft.fabric;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.Libc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import org.jspecify.annotations.Nullable;

/**
 * The pipes of a {@link Doorbell}, each made when it is first asked for. A new one is readable,
 * since the bell may have rung before. The engine calls in under its lock, so nothing here calls
 * the engine or waits.
 */
final class Chime {
  private final ByteBuffer scratch = ByteBuffer.allocateDirect(64);
  private @Nullable Pipe pipe;
  private @Nullable Libc libc;
  private int[] ends = {};
  private boolean rung;
  private volatile boolean closed;

  synchronized SelectableChannel channel() throws IOException {
    checkOpen();
    if (pipe == null) {
      pipe = Pipe.open();
      pipe.source().configureBlocking(false);
      pipe.sink().configureBlocking(false);
      ring();
    }
    return pipe.source();
  }

  synchronized int descriptor() throws IOException {
    checkOpen();
    if (libc == null) {
      if (!Host.isSupported() || !Host.hasNativeAccess()) {
        throw new IOException(
            Host.isSupported() ? "the JVM has no " + Host.nativeAccessFlag() : Host.whyNot());
      }
      Libc calls = new Libc();
      ends = calls.pipe();
      libc = calls;
      ring();
    }
    return ends[0];
  }

  void checkOpen() {
    if (closed) {
      throw new FabricException(FabricException.Reason.CLOSED, null, "the doorbell is closed");
    }
  }

  synchronized void ring() {
    rung = true;
    if (libc != null) {
      libc.signal(ends[1]);
    }
    try {
      if (pipe != null) {
        pipe.sink().write(scratch.clear().limit(1));
      }
    } catch (IOException _) {
      // The application has closed the channel, so it is not waiting on it.
    }
  }

  synchronized void silence() {
    if (rung && libc != null) {
      libc.drain(ends[0]);
    }
    try {
      if (rung && pipe != null) {
        pipe.source().read(scratch.clear());
      }
    } catch (IOException _) {
      // As above.
    }
    rung = false;
  }

  boolean isClosed() {
    return closed;
  }

  synchronized void close() {
    closed = true;
    if (libc != null) {
      libc.close(ends[0]);
      libc.close(ends[1]);
      libc = null;
    }
    if (pipe != null) {
      try (Pipe.SinkChannel _ = pipe.sink();
          Pipe.SourceChannel _ = pipe.source()) {
        pipe = null;
      } catch (IOException _) {
        // A pipe holds nothing that could be lost.
      }
    }
  }
}
