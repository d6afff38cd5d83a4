package dev.weft.fabric.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Stands in for the engine above a transport: polls when it is told to, and keeps what it hears.
 */
public final class Recorder implements TransportListener, AutoCloseable {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

  public final long id;
  public final Transport transport;
  public final Map<Long, Link> links = new HashMap<>();
  public final Map<Long, Loss> losses = new HashMap<>();
  public final List<Sent> frames = new ArrayList<>();

  private boolean closed;

  public Recorder(long id, Transport transport) {
    this.id = id;
    this.transport = transport;
  }

  /** Polls each in turn until something holds. */
  public static void pollUntil(BooleanSupplier test, Recorder... all) {
    long started = System.nanoTime();
    while (!test.getAsBoolean()) {
      if (System.nanoTime() - started > PATIENCE_NANOS) {
        throw new AssertionError("it never came about");
      }
      for (Recorder each : all) {
        each.poll();
      }
    }
  }

  /** Connects as the engine does: not to a peer that it has heard from. */
  public Link linkTo(Recorder other) throws IOException {
    if (!links.containsKey(other.id)) {
      links.put(other.id, transport.connect(other.id, other.transport.address()));
    }
    return links.get(other.id);
  }

  public int poll() {
    transport.attend();
    return transport.poll(this);
  }

  public void poll(int times) {
    for (int i = 0; i < times; i++) {
      poll();
    }
  }

  @Override
  public void onLink(long peer, Link link) {
    assertThat(links.put(peer, link)).as("an earlier link").isNull();
  }

  @Override
  public void onFrame(long source, int control, long word0, long word1, Span payload) {
    assertThat(links).containsKey(source);
    assertThat(losses).doesNotContainKey(source);
    byte[] bytes = new byte[(int) payload.length()];
    payload.copyTo(0, Span.of(bytes), 0, bytes.length);
    frames.add(new Sent(control, word0, word1, ByteBuffer.wrap(bytes)));
  }

  @Override
  public void onLost(long peer, Loss loss) {
    assertThat(losses.put(peer, loss)).as("an earlier loss").isNull();
  }

  @Override
  public void onContact() {}

  @Override
  public void onCorruption(String what) {
    throw new AssertionError(what);
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      transport.close();
    }
  }
}
