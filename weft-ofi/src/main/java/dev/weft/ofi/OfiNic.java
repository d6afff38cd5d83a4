package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.bytesAt;
import static dev.weft.fabric.linux.Struct.intAt;
import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.ofi.Abi.FID_AV__OPS;
import static dev.weft.ofi.Abi.FID_CQ__OPS;
import static dev.weft.ofi.Abi.FID_EP__CM;
import static dev.weft.ofi.Abi.FID_EP__MSG;
import static dev.weft.ofi.Abi.FID_EP__RMA;
import static dev.weft.ofi.Abi.FID__OPS;
import static dev.weft.ofi.Abi.FI_ADDR_NOTAVAIL;
import static dev.weft.ofi.Abi.FI_ADDR_UNSPEC;
import static dev.weft.ofi.Abi.FI_AV_ATTR__COUNT;
import static dev.weft.ofi.Abi.FI_AV_ATTR__TYPE;
import static dev.weft.ofi.Abi.FI_COMPLETION;
import static dev.weft.ofi.Abi.FI_CQ_ATTR__FORMAT;
import static dev.weft.ofi.Abi.FI_CQ_ATTR__SIZE;
import static dev.weft.ofi.Abi.FI_CQ_ATTR__WAIT_OBJ;
import static dev.weft.ofi.Abi.FI_CQ_ERR_ENTRY__ERR;
import static dev.weft.ofi.Abi.FI_CQ_ERR_ENTRY__OP_CONTEXT;
import static dev.weft.ofi.Abi.FI_CQ_FORMAT_MSG;
import static dev.weft.ofi.Abi.FI_CQ_MSG_ENTRY__LEN;
import static dev.weft.ofi.Abi.FI_CQ_MSG_ENTRY__OP_CONTEXT;
import static dev.weft.ofi.Abi.FI_DELIVERY_COMPLETE;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__AV_TYPE;
import static dev.weft.ofi.Abi.FI_EAGAIN;
import static dev.weft.ofi.Abi.FI_EAVAIL;
import static dev.weft.ofi.Abi.FI_EINTR;
import static dev.weft.ofi.Abi.FI_ENABLE;
import static dev.weft.ofi.Abi.FI_EP_ATTR__MAX_MSG_SIZE;
import static dev.weft.ofi.Abi.FI_EP_ATTR__PROTOCOL;
import static dev.weft.ofi.Abi.FI_GETWAIT;
import static dev.weft.ofi.Abi.FI_MSG_RMA__ADDR;
import static dev.weft.ofi.Abi.FI_MSG_RMA__CONTEXT;
import static dev.weft.ofi.Abi.FI_MSG_RMA__DESC;
import static dev.weft.ofi.Abi.FI_MSG_RMA__IOV_COUNT;
import static dev.weft.ofi.Abi.FI_MSG_RMA__MSG_IOV;
import static dev.weft.ofi.Abi.FI_MSG_RMA__RMA_IOV;
import static dev.weft.ofi.Abi.FI_MSG_RMA__RMA_IOV_COUNT;
import static dev.weft.ofi.Abi.FI_OPS_AV__INSERT;
import static dev.weft.ofi.Abi.FI_OPS_CM__GETNAME;
import static dev.weft.ofi.Abi.FI_OPS_CQ__READ;
import static dev.weft.ofi.Abi.FI_OPS_CQ__READERR;
import static dev.weft.ofi.Abi.FI_OPS_DOMAIN__AV_OPEN;
import static dev.weft.ofi.Abi.FI_OPS_DOMAIN__CQ_OPEN;
import static dev.weft.ofi.Abi.FI_OPS_DOMAIN__ENDPOINT;
import static dev.weft.ofi.Abi.FI_OPS_MSG__RECV;
import static dev.weft.ofi.Abi.FI_OPS_MSG__SEND;
import static dev.weft.ofi.Abi.FI_OPS_RMA__READMSG;
import static dev.weft.ofi.Abi.FI_OPS_RMA__WRITEMSG;
import static dev.weft.ofi.Abi.FI_OPS__BIND;
import static dev.weft.ofi.Abi.FI_RECV;
import static dev.weft.ofi.Abi.FI_RMA_IOV__ADDR;
import static dev.weft.ofi.Abi.FI_RMA_IOV__KEY;
import static dev.weft.ofi.Abi.FI_RMA_IOV__LEN;
import static dev.weft.ofi.Abi.FI_SEND;
import static dev.weft.ofi.Abi.FI_WAIT_FD;
import static dev.weft.ofi.Abi.FI_WAIT_NONE;
import static dev.weft.ofi.Abi.IOVEC__IOV_BASE;
import static dev.weft.ofi.Abi.IOVEC__IOV_LEN;
import static dev.weft.ofi.Abi.SIZEOF_FI_CQ_MSG_ENTRY;
import static dev.weft.ofi.Libfabric.method;

import dev.weft.fabric.linux.NetworkLibrary;
import dev.weft.fabric.linux.Struct;
import dev.weft.fabric.provider.Contexts;
import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Registration;
import dev.weft.fabric.provider.Wish;
import dev.weft.fabric.provider.Work;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A reliable endpoint without connections, with one completion queue for all that it does. */
final class OfiNic implements Nic {
  private static final int COMPLETIONS_A_POLL = 16;
  private static final int QUEUE_SIZE = 4096;
  private static final int MAX_ADDRESS_BYTES = 8192;

  /** Others may give a descriptor that only their own polling makes readable. */
  private static final Set<String> WAKE_BY_THEMSELVES = Set.of("tcp", "net", "udp", "verbs");

  private final Libfabric libfabric;
  private final NetworkLibrary library;
  private final Domain domain;
  private final String name;
  private final String protocol;
  private final String description;
  private final long maxTransferBytes;
  private final boolean canWrite;
  private final boolean isRdma;
  private final Contexts contexts = new Contexts();

  /** Reports of work that was refused at once. */
  private final ArrayDeque<Runnable> refusals = new ArrayDeque<>();

  private final Struct completions = new Struct();
  private final Struct arguments = new Struct();
  private final Struct local = new Struct();
  private final Struct remote = new Struct();
  private final Struct word = new Struct();
  private long addresses;
  private long queue;
  private long endpoint;
  private int descriptor = NO_DESCRIPTOR;
  private byte[] address = new byte[0];

  static OfiNic open(Libfabric libfabric, FiInfo info, Wish wish) throws IOException {
    OfiNic nic = new OfiNic(libfabric, info, wish);
    try {
      nic.start(info, wish);
      return nic;
    } catch (IOException failure) {
      nic.close();
      throw new IOException(nic.description + ": " + failure.getMessage(), failure);
    }
  }

  private OfiNic(Libfabric libfabric, FiInfo info, Wish wish) throws IOException {
    this.libfabric = libfabric;
    this.library = libfabric.library;
    domain = new Domain(libfabric, info);
    name = "ofi:" + (wish.variant().isEmpty() ? info.provider() : wish.variant());
    protocol =
        "ofi:"
            + info.provider()
            + " (protocol "
            + intAt(info.endpoint() + FI_EP_ATTR__PROTOCOL)
            + ", address format "
            + info.addressFormat()
            + ")";
    description = libfabric.version + ", " + info.provider() + " on " + info.device();
    // Without a port, psm3 and ucx are on sockets too.
    isRdma = !Offers.ON_SOCKETS.contains(info.core()) && !wish.rdmaPorts().isEmpty();
    // That provider takes the flag for completion on delivery, and ignores it.
    canWrite = !info.core().equals("ucx");
    long most = longAt(info.endpoint() + FI_EP_ATTR__MAX_MSG_SIZE);
    maxTransferBytes = most <= 0 ? Long.MAX_VALUE : most;
  }

  private void start(FiInfo info, Wish wish) throws IOException {

    arguments
        .clear()
        .setInt(FI_AV_ATTR__TYPE, intAt(info.domain() + FI_DOMAIN_ATTR__AV_TYPE))
        .setLong(FI_AV_ATTR__COUNT, wish.peers() > 1 ? wish.peers() : 0);
    addresses = domain.create("fi_av_open", FI_OPS_DOMAIN__AV_OPEN, arguments.address());
    boolean canSleep = WAKE_BY_THEMSELVES.contains(info.core());
    arguments
        .clear()
        .setLong(FI_CQ_ATTR__SIZE, QUEUE_SIZE)
        .setInt(FI_CQ_ATTR__FORMAT, FI_CQ_FORMAT_MSG)
        .setInt(FI_CQ_ATTR__WAIT_OBJ, canSleep ? FI_WAIT_FD : FI_WAIT_NONE);
    queue = domain.create("fi_cq_open", FI_OPS_DOMAIN__CQ_OPEN, arguments.address());
    endpoint = domain.create("fi_endpoint", FI_OPS_DOMAIN__ENDPOINT, info.address());
    long bind = method(endpoint, FID__OPS, FI_OPS__BIND);
    libfabric.check("fi_ep_bind", library.call(bind, endpoint, addresses, 0, 0));
    libfabric.check("fi_ep_bind", library.call(bind, endpoint, queue, FI_SEND | FI_RECV, 0));
    libfabric.check("fi_enable", libfabric.control(endpoint, FI_ENABLE, 0));
    if (canSleep && libfabric.control(queue, FI_GETWAIT, word.address()) == 0) {
      descriptor = word.getInt(0);
    }
    try (Arena arena = Arena.ofConfined()) {
      long room = arena.allocate(MAX_ADDRESS_BYTES, 8).address();
      libfabric.check(
          "fi_getname",
          library.call(
              method(endpoint, FID_EP__CM, FI_OPS_CM__GETNAME),
              endpoint,
              room,
              word.setLong(0, MAX_ADDRESS_BYTES).address(),
              0));
      address = bytesAt(room, word.getLong(0));
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String protocol() {
    return protocol;
  }

  @Override
  public String describe() {
    return description;
  }

  @Override
  public byte[] address() {
    return address.clone();
  }

  @Override
  public long connect(byte[] other) throws IOException {
    if (other.length > MAX_ADDRESS_BYTES) {
      throw new IOException("its address is too long");
    }
    try (Arena arena = Arena.ofConfined()) {
      // The provider is not told the length, and reads as much as it expects.
      MemorySegment copy =
          arena.allocate(MAX_ADDRESS_BYTES, 8).copyFrom(MemorySegment.ofArray(other));
      word.setLong(0, FI_ADDR_NOTAVAIL);
      int inserted =
          libfabric.check(
              "fi_av_insert",
              library.call(
                  method(addresses, FID_AV__OPS, FI_OPS_AV__INSERT),
                  addresses,
                  copy.address(),
                  1,
                  word.address(),
                  0,
                  0));
      if (inserted != 1) {
        throw new IOException("fi_av_insert refused its address");
      }
      return word.getLong(0);
    }
  }

  /** The address stays, since to remove one that has work under way is undefined. */
  @Override
  public void disconnect(long route) {}

  @Override
  public Registration register(long start, long length, Registration.Use use) throws IOException {
    return domain.register(start, length, use);
  }

  @Override
  public boolean receive(Work room) {
    return message(FI_OPS_MSG__RECV, FI_ADDR_UNSPEC, room);
  }

  @Override
  public boolean send(long route, Work message) {
    return message(FI_OPS_MSG__SEND, route, message);
  }

  private boolean message(int function, long route, Work work) {
    long context = contexts.enter(work);
    return started(
        context,
        library.call(
            method(endpoint, FID_EP__MSG, function),
            endpoint,
            work.address(),
            work.length(),
            work.handle(),
            route,
            context));
  }

  @Override
  public boolean read(long route, Work room, byte[] key, long offset) {
    return access(FI_OPS_RMA__READMSG, FI_COMPLETION, route, room, key, offset);
  }

  @Override
  public boolean write(long route, Work data, byte[] key, long offset) {
    return access(
        FI_OPS_RMA__WRITEMSG, FI_COMPLETION | FI_DELIVERY_COMPLETE, route, data, key, offset);
  }

  private boolean access(int function, long flags, long route, Work work, byte[] key, long offset) {
    long context = contexts.enter(work);
    try {
      remote.setLong(FI_RMA_IOV__KEY, domain.keys.number(key, context));
    } catch (IOException failure) {
      leave(context);
      refusals.addLast(() -> work.onFailure(String.valueOf(failure.getMessage())));
      return true;
    }
    local.setLong(IOVEC__IOV_BASE, work.address()).setLong(IOVEC__IOV_LEN, work.length());
    remote
        .setLong(FI_RMA_IOV__ADDR, Keys.origin(key) + offset)
        .setLong(FI_RMA_IOV__LEN, work.length());
    arguments
        .clear()
        .setLong(FI_MSG_RMA__MSG_IOV, local.address())
        .setLong(FI_MSG_RMA__DESC, word.setLong(0, work.handle()).address())
        .setLong(FI_MSG_RMA__IOV_COUNT, 1)
        .setLong(FI_MSG_RMA__ADDR, route)
        .setLong(FI_MSG_RMA__RMA_IOV, remote.address())
        .setLong(FI_MSG_RMA__RMA_IOV_COUNT, 1)
        .setLong(FI_MSG_RMA__CONTEXT, context);
    return started(
        context,
        library.call(
            method(endpoint, FID_EP__RMA, function), endpoint, arguments.address(), flags, 0));
  }

  /** A provider is busy while it connects, and while a queue is full. Only polls get it further. */
  private boolean started(long context, long status) {
    if (status == 0) {
      return true;
    }
    Work work = Objects.requireNonNull(leave(context));
    if (status == -FI_EAGAIN) {
      return false;
    }
    refusals.addLast(() -> work.onFailure(libfabric.describe((int) -status)));
    return true;
  }

  private @Nullable Work leave(long context) {
    domain.keys.release(context);
    return contexts.leave(context);
  }

  @Override
  public boolean isRdma() {
    return isRdma;
  }

  @Override
  public boolean canWrite() {
    return canWrite;
  }

  @Override
  public long maxTransferBytes() {
    return maxTransferBytes;
  }

  @Override
  public int poll() {
    if (!refusals.isEmpty()) {
      refusals.removeFirst().run();
      return 1;
    }
    long count =
        library.call(
            method(queue, FID_CQ__OPS, FI_OPS_CQ__READ),
            queue,
            completions.address(),
            COMPLETIONS_A_POLL,
            0);
    if (count == -FI_EAVAIL) {
      return takeFailure();
    }
    if (count < 0 && count != -FI_EAGAIN && count != -FI_EINTR) {
      throw new IllegalStateException("fi_cq_read failed: " + libfabric.describe((int) -count));
    }
    for (int i = 0; i < count; i++) {
      int entry = i * SIZEOF_FI_CQ_MSG_ENTRY;
      Work work = leave(completions.getLong(entry + FI_CQ_MSG_ENTRY__OP_CONTEXT));
      if (work != null) {
        work.onDone(completions.getLong(entry + FI_CQ_MSG_ENTRY__LEN));
      }
    }
    return (int) Math.max(0, count);
  }

  /**
   * An error that belongs to no work is dropped. If it has cost a message, the link finds that out.
   */
  private int takeFailure() {
    if (library.call(
            method(queue, FID_CQ__OPS, FI_OPS_CQ__READERR),
            queue,
            arguments.clear().address(),
            0,
            0)
        <= 0) {
      return 0;
    }
    Work work = leave(arguments.getLong(FI_CQ_ERR_ENTRY__OP_CONTEXT));
    if (work != null) {
      work.onFailure(libfabric.describe(Math.abs(arguments.getInt(FI_CQ_ERR_ENTRY__ERR))));
    }
    return 1;
  }

  @Override
  public int descriptor() {
    return descriptor;
  }

  @Override
  public boolean arm() {
    return refusals.isEmpty() && domain.tryWait(queue) == 0;
  }

  @Override
  public void stop() {
    domain.keys.releaseAll();
    libfabric.close(endpoint);
    endpoint = 0;
  }

  @Override
  public void close() {
    stop();
    libfabric.close(queue);
    libfabric.close(addresses);
    domain.close();
  }
}
