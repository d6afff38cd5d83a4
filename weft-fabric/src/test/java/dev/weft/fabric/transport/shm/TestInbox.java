package dev.weft.fabric.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.TransportListener;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** An inbox in private memory, which records what its reader and its doorbell are told. */
final class TestInbox implements TransportListener, AutoCloseable {
  static final int WRITERS = 70;

  /** A frame, in a form that can be compared. */
  record Frame(long source, int control, long word0, long word1, ByteBuffer payload) {}

  final InboxLayout layout;
  final MemorySegment memory;
  final InboxReader reader;
  final List<String> corruptions = new ArrayList<>();
  int rings;

  private final Arena arena = Arena.ofConfined();
  private Frame delivered;

  /** Starts both rings so many places before their positions wrap. */
  TestInbox(int slots, int beforeWrap) {
    layout = new InboxLayout(slots, 1024, WRITERS);
    memory = arena.allocate(layout.totalBytes(), InboxLayout.UNIT_BYTES);
    for (long word : new long[] {InboxLayout.TAIL, InboxLayout.KNOWN_HEAD, InboxLayout.HEAD}) {
      memory.set(ValueLayout.JAVA_LONG, word, Cursor.of(-beforeWrap, -beforeWrap));
    }
    reader = new InboxReader(memory.address(), layout);
  }

  InboxWriter writer(int source) {
    return new InboxWriter(memory.address(), layout, source, () -> rings++);
  }

  /** The next frame, or null if its slot held none. */
  Frame take() {
    assertThat(reader.hasFrame()).isTrue();
    delivered = null;
    int seat = reader.seat();
    reader.deliver(seat >= 0 && seat < WRITERS ? seat : InboxReader.NOBODY, this);
    return delivered;
  }

  @Override
  public void onFrame(long source, int control, long word0, long word1, Span payload) {
    byte[] bytes = new byte[(int) payload.length()];
    payload.copyTo(0, Span.of(bytes), 0, bytes.length);
    delivered = new Frame(source, control, word0, word1, ByteBuffer.wrap(bytes));
  }

  @Override
  public void onCorruption(String what) {
    corruptions.add(what);
  }

  @Override
  public void onLink(long peer, Link link) {
    throw new AssertionError("an inbox knows no links");
  }

  @Override
  public void onLost(long peer, Loss loss) {
    throw new AssertionError("an inbox knows no links");
  }

  @Override
  public void onContact() {
    throw new AssertionError("an inbox knows no links");
  }

  @Override
  public void close() {
    arena.close();
  }
}
