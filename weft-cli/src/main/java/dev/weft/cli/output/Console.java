package dev.weft.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.Writer;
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
  /** How each of Weft's own lines starts. */
  public static final String PREFIX = "weft: ";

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
    quote(PREFIX + text);
  }

  /** As {@link #note}, for the words of another tool, which each host may have heard. */
  public void quote(String text) throws InterruptedException {
    if (!text.isEmpty() && notes.add(text)) {
      byte[] line = (text.stripTrailing() + "\n").getBytes(System.err.charset());
      own.write(line, line.length);
    }
  }

  /** Starts to forward a rank's output. */
  public void forward(int job, int rank, Source stdout, Source stderr) {
    outPumps.removeIf(Pump::hasEnded);
    errPumps.removeIf(Pump::hasEnded);
    String label = job + "," + rank;
    outPumps.add(pump(label, "stdout", stdout, out));
    errPumps.add(pump(label, "stderr", stderr, err));
  }

  private Pump pump(String rank, String name, Source source, Sink sink) {
    String tag = tagged ? "[" + rank + "]<" + name + ">:" : "";
    Sink.Writer writer = sink.new Writer(tag.getBytes(UTF_8));
    Pump pump = new Pump("weft-" + name + "-" + rank, source, writer);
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
      if (errPumps.isEmpty() && (outPumps.isEmpty() || looks > Pipe.MOST_IDLE_LOOKS)) {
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
    long endNanos = System.nanoTime() + Pipe.LOOK.toNanos();
    for (List<Pump> pumps : List.of(errPumps, outPumps)) {
      for (Pump pump : List.copyOf(pumps)) {
        if (pump.await(Duration.ofNanos(endNanos - System.nanoTime())) || pump.isAbandoned()) {
          pumps.remove(pump);
        }
      }
    }
  }
}
