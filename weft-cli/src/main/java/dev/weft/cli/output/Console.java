package dev.weft.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The standard output and error of a job. */
public final class Console {
  private static final String PREFIX = "weft: ";
  private static final Duration LOOK = Duration.ofMillis(20);

  /** After this many looks, a silent pipe is taken to be held by a process that left the job. */
  private static final int MOST_IDLE_LOOKS = 20;

  private final Sink out;
  private final Sink err;
  private final Sink.Writer own;
  private final boolean tagged;
  private final Set<String> notes = ConcurrentHashMap.newKeySet();
  private final List<Pump> outPumps = new ArrayList<>();
  private final List<Pump> errPumps = new ArrayList<>();

  /**
   * Makes the console.
   *
   * @param tagged whether each line starts with its rank and stream
   * @param onFailure told when a stream can no longer be written
   */
  public Console(boolean tagged, Consumer<IOException> onFailure) {
    this.tagged = tagged;
    out = new Sink(new FileOutputStream(FileDescriptor.out), onFailure);
    err = areOneFile() ? out : new Sink(new FileOutputStream(FileDescriptor.err), onFailure);
    own = err.new Writer();
  }

  /** On a terminal, or after {@code 2>&1}, lines must stay whole across both streams. */
  private static boolean areOneFile() {
    try {
      return Files.isSameFile(Path.of("/dev/fd/1"), Path.of("/dev/fd/2"));
    } catch (IOException unknown) {
      return false;
    }
  }

  /** Says something when no job is running. */
  public static void print(String text) {
    System.err.println(PREFIX + text);
  }

  /** Says something, unless it has been said. Any thread may; it blocks if the reader does. */
  public void note(String text) throws InterruptedException {
    if (notes.add(text)) {
      byte[] line = (PREFIX + text.stripTrailing() + "\n").getBytes(System.err.charset());
      own.write(line, line.length);
    }
  }

  /** Starts to forward a rank's output. */
  public void forward(int job, int rank, Process process) {
    outPumps.removeIf(Pump::hasEnded);
    errPumps.removeIf(Pump::hasEnded);
    String label = job + "," + rank;
    outPumps.add(pump(label, "stdout", process, process.getInputStream(), out));
    errPumps.add(pump(label, "stderr", process, process.getErrorStream(), err));
  }

  private Pump pump(String rank, String name, Process process, InputStream source, Sink sink) {
    String tag = tagged ? "[" + rank + "]<" + name + ">:" : "";
    Sink.Writer writer = sink.new Writer(tag.getBytes(UTF_8));
    Pump pump = new Pump("weft-" + name + "-" + rank, source, process::isAlive, writer);
    pump.start();
    return pump;
  }

  /**
   * Forwards what the ranks have left in their pipes, for as long as the reader takes, and adds the
   * last words. A stalled reader of standard output does not keep those back. Call it when the
   * ranks have ended.
   */
  public void finish(List<String> lastWords) throws InterruptedException {
    for (int looks = 0; ; looks++) {
      look();
      if (errPumps.isEmpty() && (outPumps.isEmpty() || looks > MOST_IDLE_LOOKS)) {
        break;
      }
    }
    for (String text : lastWords) {
      note(text);
    }
    while (!outPumps.isEmpty()) {
      look();
    }
  }

  /** Waits a little, and forgets the pumps that have nothing more to give. */
  private void look() throws InterruptedException {
    long endNanos = System.nanoTime() + LOOK.toNanos();
    for (List<Pump> pumps : List.of(errPumps, outPumps)) {
      for (Pump pump : List.copyOf(pumps)) {
        if (pump.await(Duration.ofNanos(endNanos - System.nanoTime()))
            || pump.countIdleLooks() > MOST_IDLE_LOOKS) {
          pumps.remove(pump);
        }
      }
    }
  }
}
