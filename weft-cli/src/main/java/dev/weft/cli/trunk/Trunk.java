package dev.weft.cli.trunk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Carries strands between two processes, and notices when the other one falls silent. The first
 * strand exists from the start. Either side may open more, and tells the other their ids.
 */
public final class Trunk {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final byte[] BEAT_LINE = {Frame.BEAT, '\n'};
  private static final byte[] LAST = new byte[0];

  /** Which side this is. */
  public enum End {
    /** Its beats come from another process, so that it may be stopped for any time. */
    NEAR,
    FAR
  }

  private final InputStream in;
  private final OutputStream out;
  private final End end;
  private final Duration patience;

  /** The windows of the strands bound it. */
  private final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>();

  private final Map<Integer, Strand> strands = new HashMap<>();
  private final Strand first = new Strand(this, 0);
  private final AtomicInteger silentTicks = new AtomicInteger();
  private int lastId;
  private @Nullable String fault;

  /** Makes one that is down once nothing has arrived for as long as its patience. */
  public Trunk(InputStream in, OutputStream out, End end, Duration patience) {
    this.in = in;
    this.out = out;
    this.end = end;
    this.patience = patience;
    strands.put(0, first);
  }

  public void start() {
    Thread.ofPlatform().daemon().name("weft-trunk-in").start(this::read);
    Thread.ofPlatform().daemon().name("weft-trunk-out").start(this::write);
    Thread.ofPlatform().daemon().name("weft-trunk-watch").start(this::watch);
  }

  public Strand first() {
    return first;
  }

  /** The other side can find it by the time that it reads of its id on any other strand. */
  public synchronized Strand open() {
    lastId += end == End.NEAR ? 1 : -1;
    send(new Frame(Frame.Kind.OPEN, lastId));
    return add(lastId);
  }

  /** One that the other side has opened. */
  public synchronized Strand strand(int id) {
    Strand strand = strands.get(id);
    return strand == null ? add(id) : strand;
  }

  private Strand add(int id) {
    Strand strand = new Strand(this, id);
    strands.put(id, strand);
    if (fault != null) {
      strand.sever();
    }
    return strand;
  }

  synchronized void forget(int id) {
    strands.remove(id);
  }

  void send(Frame frame) {
    outbox.add(frame.encode());
  }

  /** Why it is down, if it is. */
  public synchronized Optional<String> fault() {
    return Optional.ofNullable(fault);
  }

  /** Severs every strand, and closes the output behind what has been sent. */
  public void close(String why) {
    List<Strand> all;
    synchronized (this) {
      if (fault != null) {
        return;
      }
      fault = why;
      all = List.copyOf(strands.values());
    }
    outbox.add(LAST);
    all.forEach(Strand::sever);
  }

  private void read() {
    byte[] chunk = new byte[Frame.MOST_LINE_BYTES];
    byte[] line = new byte[Frame.MOST_LINE_BYTES];
    int length = 0;
    try {
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        silentTicks.set(0);
        for (int i = 0; i < count; i++) {
          if (chunk[i] == '\n' || length == line.length) {
            deliver(new String(line, 0, length, ISO_8859_1));
            length = 0;
          } else if (chunk[i] != Frame.BEAT) {
            line[length++] = chunk[i];
          }
        }
      }
      close("the connection has ended");
    } catch (IOException e) {
      close(String.valueOf(e.getMessage()));
    }
  }

  private void deliver(String line) throws ProtocolException {
    if (line.isEmpty()) {
      return;
    }
    Frame frame = Frame.parse(line);
    Strand strand;
    synchronized (this) {
      strand = frame.kind() == Frame.Kind.OPEN ? add(frame.strand()) : strands.get(frame.strand());
    }
    // There is none if this side has closed it.
    if (strand != null) {
      strand.receive(frame);
    }
  }

  private void write() {
    try (out) {
      for (byte[] line = outbox.take(); line.length > 0; line = outbox.take()) {
        out.write(line);
        if (outbox.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException gone) {
      // The reader takes the trunk down, after all that the other side had still to say.
    }
  }

  /**
   * It counts ticks and reads no clock, so that a pause of this process is not taken for silence.
   */
  private void watch() {
    try {
      while (fault().isEmpty()) {
        if (end == End.FAR && outbox.isEmpty()) {
          outbox.add(BEAT_LINE);
        }
        Thread.sleep(TICK);
        if (silentTicks.incrementAndGet() > patience.dividedBy(TICK)) {
          close("it has not answered for " + patience.toSeconds() + " s");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
