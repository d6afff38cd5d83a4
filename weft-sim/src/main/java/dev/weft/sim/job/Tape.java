package dev.weft.sim.job;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Standard input, which is read only as far as a program asks, and kept for the next schedule. */
public final class Tape {
  private final InputStream source;
  private byte[] kept = new byte[0];
  private int length;
  private boolean hasEnded;

  public Tape(InputStream source) {
    this.source = source;
  }

  /** Reads it from the start. */
  InputStream play() {
    return new InputStream() {
      private int position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] bytes, int offset, int most) throws IOException {
        int count = most == 0 ? 0 : copy(position, bytes, offset, most);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  private synchronized int copy(int position, byte[] bytes, int offset, int most)
      throws IOException {
    if (position == length && !hasEnded) {
      if (length == kept.length) {
        kept = Arrays.copyOf(kept, Math.max(8192, Math.multiplyExact(2, length)));
      }
      int count = source.read(kept, length, kept.length - length);
      hasEnded = count < 0;
      length += Math.max(0, count);
    }
    int count = Math.min(most, length - position);
    System.arraycopy(kept, position, bytes, offset, count);
    return count == 0 ? -1 : count;
  }
}
