package dev.weft.cli.trunk;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * One two-way stream of a trunk. A writer waits when it is a window ahead of its reader, so a
 * strand that nobody reads holds up no other.
 */
public final class Strand implements AutoCloseable {
  static final int WINDOW_BYTES = 256 * 1024;

  private final Trunk trunk;
  private final int id;
  private final Deque<ByteBuffer> arrived = new ArrayDeque<>();
  private int unreported;
  private int credit = WINDOW_BYTES;
  private boolean peerHasClosed;
  private boolean isClosed;

  Strand(Trunk trunk, int id) {
    this.trunk = trunk;
    this.id = id;
  }

  /** What the other side calls it too. */
  public int id() {
    return id;
  }

  /** It ends when the other side has closed the strand, or the trunk is down. */
  public InputStream in() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return length == 0 ? 0 : take(bytes, offset, length);
      }

      @Override
      public int available() {
        return waitingBytes();
      }
    };
  }

  public OutputStream out() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
          done += give(bytes, offset + done, length - done);
        }
      }
    };
  }

  /** Whether the other side has said that it has sent everything. */
  public synchronized boolean isComplete() {
    return peerHasClosed;
  }

  /** Whether more may arrive. */
  public synchronized boolean isLive() {
    return !isClosed;
  }

  private synchronized int waitingBytes() {
    return arrived.isEmpty() ? 0 : arrived.getFirst().remaining();
  }

  private synchronized int take(byte[] bytes, int offset, int length) throws IOException {
    while (arrived.isEmpty()) {
      if (!isLive()) {
        return -1;
      }
      await();
    }
    ByteBuffer first = arrived.getFirst();
    int count = Math.min(length, first.remaining());
    first.get(bytes, offset, count);
    if (!first.hasRemaining()) {
      arrived.removeFirst();
    }
    unreported += count;
    if (unreported >= WINDOW_BYTES / 2) {
      unreported -= WINDOW_BYTES / 2;
      trunk.send(new Frame(Frame.Kind.MORE, id));
    }
    return count;
  }

  private synchronized int give(byte[] bytes, int offset, int length) throws IOException {
    while (credit == 0 && !isClosed) {
      await();
    }
    if (isClosed) {
      throw new ClosedChannelException();
    }
    int count = Math.min(Math.min(length, credit), Frame.MOST_PAYLOAD_BYTES);
    credit -= count;
    trunk.send(new Frame(Frame.Kind.DATA, id, Arrays.copyOfRange(bytes, offset, offset + count)));
    return count;
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private void await() throws InterruptedIOException {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  synchronized void receive(Frame frame) {
    switch (frame.kind()) {
      case OPEN -> {}
      case DATA -> arrived.add(ByteBuffer.wrap(frame.payload()));
      case MORE -> credit += WINDOW_BYTES / 2;

      case CLOSE -> {
        peerHasClosed = true;
        isClosed = true;
      }
    }
    notifyAll();
  }

  /** Ends it without a word. What has arrived can still be read. */
  synchronized void sever() {
    isClosed = true;
    notifyAll();
  }

  /** Ends both directions. What has been written still arrives. */
  @Override
  public void close() {
    sever();
    trunk.forget(id);
    trunk.send(new Frame(Frame.Kind.CLOSE, id));
  }
}
