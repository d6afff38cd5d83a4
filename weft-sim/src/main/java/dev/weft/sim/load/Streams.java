package dev.weft.sim.load;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Function;

/** While it is open, the JVM's standard streams lead to those of the rank that uses them. */
public final class Streams implements AutoCloseable {
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;

  public Streams() {
    System.setIn(
        new InputStream() {
          @Override
          public int read() throws IOException {
            return source().read();
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            return source().read(bytes, offset, length);
          }
        });
    System.setOut(routed(out, Guest::out));
    System.setErr(routed(err, Guest::err));
  }

  private InputStream source() {
    Guest guest = RankLoader.guest();
    return guest == null ? in : guest.in();
  }

  private static PrintStream routed(PrintStream real, Function<Guest, OutputStream> ofRank) {
    OutputStream router =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value});
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            Guest guest = RankLoader.guest();
            (guest == null ? real : ofRank.apply(guest)).write(bytes, offset, length);
          }
        };
    return new PrintStream(router, /* autoFlush= */ false, real.charset()) {
      // One rank must not close it for all.
      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
  }
}
