package dev.weft.sim.load;

import java.io.IOException;
import java.io.OutputStream;

/** A rank's standard output or error, which the program may point elsewhere. */
public final class Outlet extends OutputStream {
  private final OutputStream original;
  private OutputStream target;
  private boolean isWriting;

  public Outlet(OutputStream original) {
    this.original = original;
    target = original;
  }

  synchronized void redirect(OutputStream stream) {
    target = stream;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  /** What comes back here has passed through the program's stream, and goes to the first one. */
  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (isWriting) {
      original.write(bytes, offset, length);
      return;
    }
    isWriting = true;
    try {
      target.write(bytes, offset, length);
    } finally {
      isWriting = false;
    }
  }
}
