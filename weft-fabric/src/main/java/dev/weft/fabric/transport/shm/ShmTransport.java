package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shared memory among the processes of one job: one inbox each, and a pipe as its doorbell. */
public final class ShmTransport implements Transport {
  /** How long to sleep behind a writer that has claimed a slot and lost its core. */
  private static final long NAP_NANOS = 100_000;

  private final long self;
  private final Libc libc = new Libc();
  private final ShmAddress address;
  private final int[] doorbell;
  private final InboxReader reader;
  private final SingleCopy singleCopy;
  private final List<ShmLink> links = new ArrayList<>();

  /**
   * Creates this process's inbox.
   *
   * @param jobSize how many processes the job has
   * @param ancestorPid a process from which they all descend, or 0
   * @param notes takes remarks for the user
   */
  public static ShmTransport open(
      long self, int jobSize, long ancestorPid, Settings settings, Consumer<String> notes)
      throws IOException {
    if (!Host.isSupported()) {
      throw new IOException(Host.whyNot());
    }
    return new ShmTransport(self, jobSize, ancestorPid, settings, notes);
  }

  private ShmTransport(
      long self, int jobSize, long ancestorPid, Settings settings, Consumer<String> notes)
      throws IOException {
    this.self = self;
    InboxLayout layout =
        new InboxLayout(
            (int) settings.number(Setting.SHM_SLOTS),
            (int) settings.number(Setting.SHM_SIZE),
            jobSize);
    doorbell = libc.pipe();
    try {
      address = createInbox(layout);
    } catch (IOException failure) {
      closeDoorbell();
      throw failure;
    }
    reader = new InboxReader(address.base(), layout, PeerId.job(self));
    boolean wantsSingleCopy = settings.is(Setting.SINGLE_COPY, "on");
    singleCopy = new SingleCopy(libc, wantsSingleCopy, notes);
    if (wantsSingleCopy && ancestorPid > 0) {
      libc.allowTracer(ancestorPid);
    }
  }

  private ShmAddress createInbox(InboxLayout layout) throws IOException {
    int memory = libc.createMemoryFile("weft-inbox", layout.totalBytes());
    try {
      long base = libc.map(memory, layout.totalBytes());
      long nonce = ThreadLocalRandom.current().nextLong();
      ALL.set(ValueLayout.JAVA_LONG, base + InboxLayout.NONCE, nonce);
      return new ShmAddress(libc.pid(), memory, doorbell[1], nonce, base, layout);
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
    if (PeerId.job(peer) != PeerId.job(self)) {
      return null;
    }
    ShmLink link = new ShmLink(libc, ShmAddress.decode(encoded), PeerId.index(self), singleCopy);
    links.add(link);
    return link;
  }

  @Override
  public int poll(TransportListener listener) {
    int work = 0;
    if (reader.hasFrame()) {
      reader.deliver(listener);
      if (reader.hasWaiters()) {
        wakeWaiters(listener);
      }
      work++;
    }
    if (singleCopy.hasWork()) {
      singleCopy.advance();
      work++;
    }
    return work;
  }

  private void wakeWaiters(TransportListener listener) {
    reader.takeWaiters(
        index -> {
          if (listener.linkTo(PeerId.of(PeerId.job(self), index)) instanceof ShmLink link) {
            link.wakePeer();
          }
        });
  }

  @Override
  public boolean seemsReady() {
    return reader.hasFrame();
  }

  @Override
  public int descriptor() {
    return doorbell[0];
  }

  @Override
  public long arm() {
    // The sleeping bit comes first: a peer that makes room rings only if it finds that bit.
    boolean empty = reader.arm();
    boolean idle = !singleCopy.hasWork() && !reader.hasFrame();
    for (int i = 0; i < links.size(); i++) {
      idle &= links.get(i).arm();
    }
    return !idle ? 0 : empty ? Long.MAX_VALUE : NAP_NANOS;
  }

  @Override
  public void disarm() {
    reader.disarm();
    libc.drain(doorbell[0]);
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
    for (ShmLink link : links) {
      link.close();
    }
    // The inbox goes before the doorbell, as a peer that is connecting just now relies on.
    libc.close(address.memory());
    closeDoorbell();
    libc.unmap(address.base(), address.layout().totalBytes());
  }

  private void closeDoorbell() {
    libc.close(doorbell[0]);
    libc.close(doorbell[1]);
  }
}
