package dev.weft.mpi.trace;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file that all ranks write. It is a JSON array with an event on each line. A rank locks it,
 * writes its events over the closing bracket and a new one behind them, and so leaves it complete.
 *
 * <pre>
 * [{"ph":"M","name":"weft_trace", ... the version, the family and the origin of time},
 * {...},
 * {...}
 * ]
 * </pre>
 *
 * A rank that finds no header of its own family replaces the file, so none has to be the first.
 */
final class TraceFile {
  private static final String HEADER =
      """
      [{"ph":"M","name":"weft_trace","pid":0,"tid":0,\
      "args":{"version":1,"family":"%s","originEpochNanos":"%s"}}\
      """;

  private static final int MOST_HEADER_BYTES = 256;
  private static final String TRAILER = "\n]\n";
  private static final int LOCK_SECONDS = 30;
  private static final long LONGEST_NAP_NANOS = 10_000_000;

  private final Path path;
  private final Platform platform;

  /** Not a channel, which an interrupt would close. */
  private final RandomAccessFile file;

  private String header = "";
  private long originEpochNanos;

  private TraceFile(Path path, Platform platform) throws IOException {
    this.path = path;
    this.platform = platform;
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new IOException(path + " (Not a regular file)");
    }
    file = new RandomAccessFile(path.toFile(), "rw");
  }

  static TraceFile open(Path path, long family, Platform platform) throws IOException {
    TraceFile trace = new TraceFile(path, platform);
    try (FileLock _ = trace.lock()) {
      trace.joinOrReplace(Long.toHexString(family));
      return trace;
    } catch (IOException failure) {
      trace.close();
      throw new IOException(path + " (" + failure.getMessage() + ")", failure);
    }
  }

  private void joinOrReplace(String family) throws IOException {
    String start = read(0, MOST_HEADER_BYTES);
    Matcher origin = Pattern.compile("Nanos\":\"(\\d{1,19})\"").matcher(start);
    if (origin.find() && start.startsWith(HEADER.formatted(family, origin.group(1)))) {
      originEpochNanos = Long.parseLong(origin.group(1));
      header = HEADER.formatted(family, originEpochNanos);
    } else {
      originEpochNanos = platform.epochNanos();
      header = HEADER.formatted(family, originEpochNanos);
      file.setLength(0);
      write(0, header + TRAILER);
    }
  }

  /** The time of day that the trace calls 0. */
  long originEpochNanos() {
    return originEpochNanos;
  }

  /** Adds events, each with a comma and a new line before it, or else none of them. */
  void append(String events) throws IOException {
    if (events.isEmpty()) {
      return;
    }
    try (FileLock _ = lock()) {
      if (!read(0, header.length()).equals(header)) {
        throw new IOException("something else has replaced it");
      }
      long end = endOfEvents();
      try {
        write(end, events + TRAILER);
      } catch (IOException noRoom) {
        endAt(end);
        throw noRoom;
      }
    }
  }

  /** A rank that was killed as it wrote has left a part of a line, which is cut off. */
  private long endOfEvents() throws IOException {
    long length = file.length();
    if (read(length - TRAILER.length(), TRAILER.length()).equals(TRAILER)) {
      return length - TRAILER.length();
    }
    long end = length - 2;
    while (end > header.length() && !read(end, 2).equals(",\n")) {
      end--;
    }
    end = Math.max(end, header.length());
    endAt(end);
    return end;
  }

  private void endAt(long end) throws IOException {
    file.setLength(end + TRAILER.length());
    write(end, TRAILER);
  }

  /** Polls, because waiting in the system could be neither timed nor kept from interrupts. */
  private FileLock lock() throws IOException {
    long started = platform.nanoTime();
    for (long nap = 100_000; ; nap = Math.min(2 * nap, LONGEST_NAP_NANOS)) {
      try {
        FileLock lock = file.getChannel().tryLock();
        if (lock != null) {
          return lock;
        }
      } catch (OverlappingFileLockException _) {
        // Another rank of this process has it.
      }
      if (platform.nanoTime() - started > LOCK_SECONDS * 1_000_000_000L) {
        throw new IOException("another process has kept it locked for " + LOCK_SECONDS + " s");
      }
      platform.park(nap);
    }
  }

  /** Stops at the end of the file. */
  private String read(long position, int most) throws IOException {
    byte[] bytes = new byte[Math.clamp(file.length() - position, 0, most)];
    file.seek(position);
    file.readFully(bytes);
    return new String(bytes, US_ASCII);
  }

  private void write(long position, String text) throws IOException {
    file.seek(position);
    file.write(text.getBytes(US_ASCII));
  }

  void close() {
    try {
      file.close();
    } catch (IOException _) {
      // Every write has been checked, and nothing is buffered here.
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
