package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.fabric.linux.Epoll;
import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shared memory among the processes of one host: one inbox each, and a pipe as its doorbell. */
public final class ShmTransport implements Transport {
  /** How many peers from outside its job an endpoint may have at a time. */
  private static final int GUEST_SEATS = 1024;

  /** How long to sleep behind a writer that has claimed a slot and lost its core. */
  private static final long NAP_NANOS = 100_000;

  /**
   * Looking for dead peers takes a system call, so an endpoint that never sleeps does it seldom.
   */
  private static final int POLLS_A_LOOK = 65_536;

  /** How many looks a slot may stay unpublished before its claimant is sought. */
  private static final int LOOKS_A_SEARCH = 32;

  private final Libc libc = new Libc();
  private final ShmAddress address;
  private final int[] doorbell;
  private final Epoll epoll;
  private final InboxReader reader;
  private final SingleCopy singleCopy;
  private final ShmLinks links;
  private int pollsUntilLook = POLLS_A_LOOK;
  private int stalledLooks;

  /**
   * Creates an endpoint's inbox.
   *
   * @param jobSize how many endpoints its job has
   * @param ancestorPid a process from which they all descend, or 0
   * @param notes takes remarks for the user
   */
  public ShmTransport(
      long self, int jobSize, long ancestorPid, Settings settings, Consumer<String> notes)
      throws IOException {
    this(
        self,
        new InboxLayout(
            (int) settings.number(Setting.SHM_SLOTS),
            (int) settings.number(Setting.SHM_SIZE),
            jobSize + GUEST_SEATS),
        ancestorPid,
        settings,
        notes);
  }

  ShmTransport(
      long self, InboxLayout layout, long ancestorPid, Settings settings, Consumer<String> notes)
      throws IOException {
    long neighbourhood = libc.neighbourhood();
    epoll = new Epoll();
    try {
      doorbell = libc.pipe();
    } catch (IOException failure) {
      epoll.close();
      throw failure;
    }
    try {
      epoll.add(doorbell[0], Epoll.READABLE);
      address = createInbox(neighbourhood, layout);
    } catch (IOException failure) {
      closeDoorbell();
      throw failure;
    }
    reader = new InboxReader(address.base(), layout);
    boolean wantsSingleCopy = settings.is(Setting.SINGLE_COPY, "on");
    singleCopy = new SingleCopy(libc, wantsSingleCopy, notes);
    links = new ShmLinks(self, libc, address, reader, epoll, singleCopy);
    if (wantsSingleCopy && ancestorPid > 0) {
      libc.allowTracer(ancestorPid);
    }
  }

  private ShmAddress createInbox(long neighbourhood, InboxLayout layout) throws IOException {
    int memory = libc.createMemoryFile("weft-inbox", layout.totalBytes());
    try {
      long base = libc.map(memory, layout.totalBytes());
      long nonce = ThreadLocalRandom.current().nextLong();
      ALL.set(JAVA_LONG, base + InboxLayout.NONCE, nonce);
      return new ShmAddress(neighbourhood, libc.pid(), memory, doorbell[1], nonce, base, layout);
    } catch (IOException failure) {
      libc.close(memory);
      throw failure;
    }
  }

  @Override
  public String name() {
    return "shm";
  }

  @Override
  public byte[] address() {
    return address.encode();
  }

  @Override
  public @Nullable Link connect(long peer, byte[] encoded) throws IOException {
    ShmAddress other = ShmAddress.decode(encoded);
    if (other.neighbourhood() != address.neighbourhood()) {
      return null;
    }
    Link link = links.connect(peer, other);
    if (links.anyFading()) {
      attend();
    }
    return link;
  }

  @Override
  public int poll(TransportListener listener) {
    int work = 0;
    if (reader.hasFrame()) {
      deliver(listener);
      work++;
    }
    if (singleCopy.hasWork()) {
      singleCopy.advance();
      work++;
    }
    if (--pollsUntilLook <= 0) {
      work += look(listener);
    }
    return work;
  }

  private void deliver(TransportListener listener) {
    ShmLink link = links.at(reader.seat(), listener);
    reader.deliver(link == null ? InboxReader.NOBODY : link.peer, listener);
    if (reader.hasWaiters()) {
      wakeWaiters(listener);
    }
  }

  private void wakeWaiters(TransportListener listener) {
    reader.takeWaiters(
        seat -> {
          ShmLink link = links.at(seat, listener);
          if (link != null) {
            link.wakePeer();
          }
        });
  }

  /** Deals with peers that have gone. */
  private int look(TransportListener listener) {
    int work = links.noticeHangUps();
    boolean stalled = !reader.isDrained() && !reader.hasFrame();
    stalledLooks = stalled ? stalledLooks + 1 : 0;
    if (stalled
        && (links.anyFading() || stalledLooks % LOOKS_A_SEARCH == 0)
        && links.skipDeadClaim(listener)) {
      wakeWaiters(listener);
      work++;
    }
    for (; links.hasLossToReport(); work++) {
      links.reportLoss(listener);
    }
    pollsUntilLook = links.anyFading() && !stalled ? 1 : POLLS_A_LOOK;
    return work;
  }

  @Override
  public void attend() {
    pollsUntilLook = 0;
  }

  @Override
  public boolean seemsReady() {
    return reader.hasFrame();
  }

  @Override
  public int descriptor() {
    return epoll.descriptor();
  }

  @Override
  public long arm() {
    // The sleeping bit comes first: a peer that makes room rings only if it finds that bit.
    boolean empty = reader.arm();
    boolean idle = links.arm();
    idle &= !singleCopy.hasWork() && !reader.hasFrame() && !links.hasLossToReport();
    return !idle ? 0 : empty ? Long.MAX_VALUE : NAP_NANOS;
  }

  @Override
  public void disarm() {
    reader.disarm();
    libc.drain(doorbell[0]);
    attend();
  }

  @Override
  public void seal() {
    reader.seal();
  }

  @Override
  public boolean isDrained() {
    return reader.isDrained();
  }

  @Override
  public void close() {
    links.close();
    // The inbox goes before the doorbell, as a peer that is connecting just now relies on.
    libc.close(address.memory());
    closeDoorbell();
    libc.unmap(address.base(), address.layout().totalBytes());
  }

  private void closeDoorbell() {
    epoll.close();
    libc.close(doorbell[0]);
    libc.close(doorbell[1]);
  }
}
