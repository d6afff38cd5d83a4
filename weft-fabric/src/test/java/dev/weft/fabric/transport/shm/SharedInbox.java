package dev.weft.fabric.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.linux.Epoll;
import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A real transport whose inbox a test can reach into, and the writers that it makes for it. */
final class SharedInbox implements AutoCloseable {
  static final int DATA_BYTES = 1024;

  final Recorder owner;

  private final ShmAddress address;
  private final MemorySegment memory;
  private final Seats seats;
  private final List<Recorder> all = new ArrayList<>();

  @SuppressWarnings("restricted")
  SharedInbox(int seatCount) throws IOException {
    owner = open(seatCount);
    address = ShmAddress.decode(owner.transport.address());
    memory = MemorySegment.ofAddress(address.base()).reinterpret(address.layout().totalBytes());
    seats = new Seats(address.base(), address.layout());
  }

  Recorder writer() throws IOException {
    return open(4);
  }

  private Recorder open(int seatCount) throws IOException {
    InboxLayout layout = new InboxLayout(8, DATA_BYTES, seatCount);
    all.add(
        new Recorder(
            all.size(), new ShmTransport(all.size(), layout, 0, Settings.defaults(), _ -> {})));
    return all.getLast();
  }

  long takenSeats() {
    return IntStream.range(0, address.layout().seats()).filter(seats::isTaken).count();
  }

  /**
   * Leaves the inbox as a writer does that stops between its claim and its mark. It offers the
   * frame, and then all that follows the mark is undone. Returns what would finish the offer.
   */
  Runnable claim(Recorder writer, Sent frame) throws IOException {
    int slot = Cursor.slot(tail()) % address.layout().slots();
    long markAt = address.layout().slotsOffset() + (long) slot * InboxLayout.UNIT_BYTES;
    long oldMark = memory.get(JAVA_LONG, markAt);
    assertThat(frame.offerTo(writer.linkTo(owner))).isEqualTo(Offer.ACCEPTED);
    long mark = memory.get(JAVA_LONG, markAt);
    memory.set(JAVA_LONG, markAt, oldMark);
    intend(writer, tail() | Cursor.INTENDED);
    Libc libc = new Libc();
    int doorbell = libc.reopen(address.pid(), address.doorbell(), /* readable= */ true);
    libc.drain(doorbell);
    libc.close(doorbell);
    return () -> {
      memory.set(JAVA_LONG, markAt, mark);
      intend(writer, 0);
    };
  }

  /** Leaves a writer's seat as if it were about to claim the next slot, with so many units. */
  void aim(Recorder writer, int units) throws IOException {
    writer.linkTo(owner);
    intend(
        writer, Cursor.of(Cursor.slot(tail()) + 1, Cursor.data(tail()) + units) | Cursor.INTENDED);
  }

  void intend(Recorder writer, long intent) {
    int seat =
        IntStream.range(0, address.layout().seats())
            .filter(it -> seats.isTaken(it) && seats.peer(it) == writer.id)
            .findFirst()
            .orElseThrow();
    memory.set(JAVA_LONG, address.layout().seatOffset(seat) + InboxLayout.SEAT_INTENT, intent);
  }

  boolean wouldWakeItsOwner() throws IOException {
    try (Epoll epoll = new Epoll()) {
      epoll.add(owner.transport.descriptor(), Epoll.READABLE);
      return epoll.poll() > 0;
    }
  }

  private long tail() {
    return memory.get(JAVA_LONG, InboxLayout.TAIL);
  }

  @Override
  public void close() {
    all.forEach(Recorder::close);
  }
}
