package dev.weft.cli.output;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The output of a process on this machine. Some process that has left the job may hold it open. */
public final class Pipe implements Source {
  public static final Duration LOOK = Duration.ofMillis(20);

  /** After this many looks at one and the same read, the pipe is taken to be held. */
  static final int MOST_IDLE_LOOKS = 20;

  private final Process process;
  private final InputStream stream;

  /** Goes up before and after each read, so it is odd during one. */
  private final AtomicLong readEdges = new AtomicLong();

  private long edgesAtLastLook;
  private int idleLooks;

  public Pipe(Process process, InputStream output) {
    this.process = process;
    stream =
        new FilterInputStream(output) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            readEdges.incrementAndGet();
            try {
              return super.read(bytes, offset, length);
            } finally {
              readEdges.incrementAndGet();
            }
          }
        };
  }

  @Override
  public InputStream stream() {
    return stream;
  }

  @Override
  public boolean isLive() {
    return process.isAlive();
  }

  @Override
  public boolean isAbandoned() {
    long edges = readEdges.get();
    idleLooks = edges % 2 == 1 && edges == edgesAtLastLook ? idleLooks + 1 : 0;
    edgesAtLastLook = edges;
    return idleLooks > MOST_IDLE_LOOKS;
  }
}
