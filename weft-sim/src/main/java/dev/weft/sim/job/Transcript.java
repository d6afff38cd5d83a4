package dev.weft.sim.job;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/** What a rank writes to one stream in one schedule: its start, and a checksum of all of it. */
public final class Transcript extends OutputStream {
  private static final int MOST_BYTES = 1 << 20;

  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final CRC32C checksum = new CRC32C();
  private final OutputStream echo;
  private boolean isSealed;

  Transcript(OutputStream echo) {
    this.echo = echo;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (!isSealed) {
      checksum.update(bytes, offset, length);
      start.write(bytes, offset, Math.min(length, MOST_BYTES - start.size()));
      echo.write(bytes, offset, length);
    }
  }

  /** What the rank writes while it is being unwound does not count. */
  synchronized void seal() {
    isSealed = true;
  }

  public synchronized long checksum() {
    return checksum.getValue();
  }

  public synchronized String text() {
    return start.toString(System.out.charset());
  }
}
