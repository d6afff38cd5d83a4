package dev.weft.fabric.transport.tcp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Random;

/** Real sockets that move only a few bytes in each call, and at times none. */
record TrickleNetwork(Network real, Random random, int mostBytes) implements Network {
  @Override
  public Acceptor listen(InetSocketAddress address) throws IOException {
    Acceptor acceptor = real.listen(address);
    return new Acceptor() {
      @Override
      public InetSocketAddress address() {
        return acceptor.address();
      }

      @Override
      public void watch(Runnable onReady) {
        acceptor.watch(onReady);
      }

      @Override
      public Socket accept() throws IOException {
        Socket socket = acceptor.accept();
        return socket == null ? null : new Trickle(socket, random, mostBytes);
      }

      @Override
      public void close() {
        acceptor.close();
      }
    };
  }

  @Override
  public Socket connect(InetSocketAddress address) throws IOException {
    return new Trickle(real.connect(address), random, mostBytes);
  }

  @Override
  public int dispatch() {
    return real.dispatch();
  }

  @Override
  public int descriptor() {
    return real.descriptor();
  }

  @Override
  public void close() {
    real.close();
  }

  private record Trickle(Socket real, Random random, int mostBytes) implements Socket {
    @Override
    public int read(Bytes into, int most) throws IOException {
      return real.read(into, Math.min(most, 1 + random.nextInt(mostBytes)));
    }

    @Override
    public void write(Bytes from) throws IOException {
      int end = from.end;
      from.end = Math.min(end, from.start + random.nextInt(mostBytes + 1));
      try {
        real.write(from);
      } finally {
        from.end = end;
      }
    }

    @Override
    public int write(Bytes from, long address, int length) throws IOException {
      if (random.nextBoolean()) {
        return real.write(from, address, Math.min(length, random.nextInt(mostBytes)));
      }
      write(from);
      return 0;
    }

    /** Stops in a header, in a chunk or between two frames, or goes to the end. */
    @Override
    public int writeChunks(Bytes headers, long address, int length, int chunk) throws IOException {
      int whole = Math.min(length, chunk * random.nextInt(4));
      int written = whole == 0 ? 0 : real.writeChunks(headers, address, whole, chunk);
      int frames = whole / chunk;
      if (whole == length || written < whole + frames * Wire.HEADER_BYTES) {
        return written;
      }
      int more = random.nextInt(3) * random.nextInt(Wire.HEADER_BYTES);
      int start = frames * Wire.HEADER_BYTES;
      Bytes header = new Bytes(Wire.HEADER_BYTES);
      header.end = Math.min(more, Wire.HEADER_BYTES);
      headers.span.copyTo(start, header.span, 0, header.end);
      int ofPayload =
          real.write(header, address + whole, Math.min(more - header.end, length - whole));
      return written + header.start + ofPayload;
    }

    @Override
    public void watch(Runnable onReady, boolean room) {
      real.watch(onReady, room);
    }

    @Override
    public boolean isConnected() throws IOException {
      return real.isConnected();
    }

    @Override
    public void shutDownOutput() throws IOException {
      real.shutDownOutput();
    }

    @Override
    public InetSocketAddress remote() {
      return real.remote();
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
