package dev.weft.ucx;

import static dev.weft.fabric.linux.Struct.bytesAt;
import static dev.weft.ucx.Abi.UCP_EP_CLOSE_FLAG_FORCE;
import static dev.weft.ucx.Abi.UCP_EP_PARAMS_T__ADDRESS;
import static dev.weft.ucx.Abi.UCP_EP_PARAMS_T__ERR_HANDLER;
import static dev.weft.ucx.Abi.UCP_EP_PARAMS_T__ERR_MODE;
import static dev.weft.ucx.Abi.UCP_EP_PARAMS_T__FIELD_MASK;
import static dev.weft.ucx.Abi.UCP_EP_PARAM_FIELD_ERR_HANDLER;
import static dev.weft.ucx.Abi.UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE;
import static dev.weft.ucx.Abi.UCP_EP_PARAM_FIELD_REMOTE_ADDRESS;
import static dev.weft.ucx.Abi.UCP_ERR_HANDLING_MODE_PEER;
import static dev.weft.ucx.Abi.UCP_OP_ATTR_FIELD_FLAGS;
import static dev.weft.ucx.Abi.UCP_REQUEST_PARAM_T__FLAGS;
import static dev.weft.ucx.Abi.UCP_REQUEST_PARAM_T__OP_ATTR_MASK;
import static dev.weft.ucx.Abi.UCP_WORKER_PARAMS_T__FIELD_MASK;
import static dev.weft.ucx.Abi.UCP_WORKER_PARAMS_T__THREAD_MODE;
import static dev.weft.ucx.Abi.UCP_WORKER_PARAM_FIELD_THREAD_MODE;
import static dev.weft.ucx.Abi.UCS_ERR_INVALID_PARAM;
import static dev.weft.ucx.Abi.UCS_INPROGRESS;
import static dev.weft.ucx.Abi.UCS_OK;
import static dev.weft.ucx.Abi.UCS_THREAD_MODE_SERIALIZED;

import dev.weft.fabric.linux.NetworkLibrary;
import dev.weft.fabric.linux.Struct;
import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Registration;
import dev.weft.fabric.provider.Work;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A worker of UCX, with an endpoint for each peer. Messages all have tag 0, so UCX matches nothing.
 */
final class UcxNic implements Nic {
  /**
   * A forced close needs no peer, so it takes a few rounds of progress. This only keeps a fault in
   * UCX from hanging.
   */
  private static final int MOST_ROUNDS_TO_STOP = 100_000;

  private final Ucp ucp;
  private final NetworkLibrary library;
  private final UcxContext context;
  private final Requests requests;
  private final Struct arguments = new Struct();
  private final Struct result = new Struct();
  private final Set<Long> endpoints = new HashSet<>();

  /** Those of them that are of no more use, and are closed as soon as they have failed. */
  private final Set<Long> retired = new HashSet<>();

  /** The requests of endpoints that are closing. */
  private final List<Long> closing = new ArrayList<>();

  private long worker;
  private int descriptor;
  private boolean isRdma;
  private byte[] address = new byte[0];

  /** Takes over the context, even if it throws. */
  static UcxNic open(Ucp ucp, UcxContext context) throws IOException {
    UcxNic nic = new UcxNic(ucp, context);
    try {
      nic.start();
      return nic;
    } catch (IOException failure) {
      nic.close();
      throw new IOException(context.description + ": " + failure.getMessage(), failure);
    }
  }

  private UcxNic(Ucp ucp, UcxContext context) {
    this.ucp = ucp;
    this.library = ucp.library;
    this.context = context;
    requests = new Requests(ucp);
  }

  private void start() throws IOException {
    isRdma = context.hasRdma();
    arguments
        .setLong(UCP_WORKER_PARAMS_T__FIELD_MASK, UCP_WORKER_PARAM_FIELD_THREAD_MODE)
        .setInt(UCP_WORKER_PARAMS_T__THREAD_MODE, UCS_THREAD_MODE_SERIALIZED);
    ucp.check("ucp_worker_create", context.address, arguments.address(), result.address(), 0, 0);
    worker = result.getLong(0);
    ucp.check("ucp_worker_get_efd", worker, result.address(), 0, 0, 0);
    descriptor = result.getInt(0);
    ucp.check(
        "ucp_worker_get_address", worker, result.address(), result.address() + Long.BYTES, 0, 0);
    address = bytesAt(result.getLong(0), result.getLong(Long.BYTES));
    library.call(library.function("ucp_worker_release_address"), worker, result.getLong(0));
  }

  @Override
  public String name() {
    return "ucx";
  }

  @Override
  public String protocol() {
    return "ucx";
  }

  @Override
  public String describe() {
    return context.description;
  }

  @Override
  public byte[] address() {
    return address.clone();
  }

  /**
   * Only with this mode of error handling do requests to a dead peer end, and can an endpoint be
   * closed by force.
   */
  @Override
  public long connect(byte[] other) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      arguments
          .clear()
          .setLong(
              UCP_EP_PARAMS_T__FIELD_MASK,
              UCP_EP_PARAM_FIELD_REMOTE_ADDRESS
                  | UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE
                  | UCP_EP_PARAM_FIELD_ERR_HANDLER)
          .setLong(
              UCP_EP_PARAMS_T__ADDRESS, arena.allocateFrom(ValueLayout.JAVA_BYTE, other).address())
          .setInt(UCP_EP_PARAMS_T__ERR_MODE, UCP_ERR_HANDLING_MODE_PEER)
          .setLong(UCP_EP_PARAMS_T__ERR_HANDLER, requests.onEndpointFailure);
      ucp.check(
          "ucp_ep_create",
          library.call(ucp.createEndpoint, worker, arguments.address(), result.address(), 0));
    }
    endpoints.add(result.getLong(0));
    return result.getLong(0);
  }

  /**
   * UCX 1.13 can crash in a later poll if a socket that still has data to write is closed by force,
   * and is then reset. So on sockets the endpoint stays until UCX has seen its end.
   */
  @Override
  public void disconnect(long route) {
    if (isRdma || requests.failed.contains(route)) {
      closeByForce(route);
    } else {
      retired.add(route);
    }
  }

  private void closeByForce(long route) {
    endpoints.remove(route);
    retired.remove(route);
    arguments
        .clear()
        .setInt(UCP_REQUEST_PARAM_T__OP_ATTR_MASK, UCP_OP_ATTR_FIELD_FLAGS)
        .setInt(UCP_REQUEST_PARAM_T__FLAGS, UCP_EP_CLOSE_FLAG_FORCE);
    long request = library.call(ucp.closeEndpoint, route, arguments.address());
    requests.failed.remove(route);
    if (Ucp.isRequest(request)) {
      closing.add(request);
    }
  }

  @Override
  public Registration register(long start, long length, Registration.Use use) throws IOException {
    return context.register(start, length, use);
  }

  @Override
  public boolean receive(Work room) {
    long ticket = requests.enter(room, 0);
    return requests.started(
        ticket,
        library.call(
            ucp.receive,
            worker,
            room.address(),
            room.length(),
            0,
            0,
            requests.forReceiving(ticket)));
  }

  @Override
  public boolean send(long route, Work message) {
    long ticket = requests.enter(message, 0);
    return requests.started(
        ticket,
        library.call(
            ucp.send,
            route,
            message.address(),
            message.length(),
            0,
            requests.forSending(ticket, message.handle()),
            0));
  }

  @Override
  public boolean read(long route, Work room, byte[] key, long offset) {
    long unpacked = unpack(route, key);
    long ticket = requests.enter(room, unpacked);
    return requests.started(
        ticket,
        unpacked == 0
            ? UCS_ERR_INVALID_PARAM
            : library.call(
                ucp.get,
                route,
                room.address(),
                room.length(),
                ByteBuffer.wrap(key).getLong() + offset,
                unpacked,
                requests.forSending(ticket, room.handle())));
  }

  /** A put ends when its source is free. The flush after it ends when the data is in place. */
  @Override
  public boolean write(long route, Work data, byte[] key, long offset) {
    long unpacked = unpack(route, key);
    long ticket = requests.enter(data, unpacked);
    long put =
        unpacked == 0
            ? UCS_ERR_INVALID_PARAM
            : library.call(
                ucp.put,
                route,
                data.address(),
                data.length(),
                ByteBuffer.wrap(key).getLong() + offset,
                unpacked,
                requests.unreported(data.handle()));
    if (Ucp.isRequest(put)) {
      library.call(ucp.freeRequest, put);
    } else if (put != UCS_OK) {
      return requests.started(ticket, put);
    }
    return requests.started(ticket, library.call(ucp.flush, route, requests.forSending(ticket, 0)));
  }

  /** Returns 0 if the key is of no use. */
  private long unpack(long route, byte[] key) {
    if (key.length <= Long.BYTES) {
      return 0;
    }
    try (Arena arena = Arena.ofConfined()) {
      long packed = arena.allocateFrom(ValueLayout.JAVA_BYTE, key).address() + Long.BYTES;
      return Ucp.status(library.call(ucp.unpackKey, route, packed, result.address(), 0)) == UCS_OK
          ? result.getLong(0)
          : 0;
    }
  }

  @Override
  public boolean isRdma() {
    return isRdma;
  }

  @Override
  public long maxTransferBytes() {
    return Long.MAX_VALUE;
  }

  @Override
  public int poll() {
    int events = (int) library.call(ucp.progress, worker);
    if (requests.takeNewsOfFailure()) {
      retired.stream().filter(requests.failed::contains).toList().forEach(this::closeByForce);
    }
    if (!closing.isEmpty()) {
      closing.removeIf(this::freeIfEnded);
    }
    return events + requests.report();
  }

  private boolean freeIfEnded(long request) {
    boolean hasEnded = Ucp.status(library.call(ucp.checkRequest, request)) != UCS_INPROGRESS;
    if (hasEnded) {
      library.call(ucp.freeRequest, request);
    }
    return hasEnded;
  }

  @Override
  public int descriptor() {
    return descriptor;
  }

  @Override
  public boolean arm() {
    return !requests.hasEnded()
        && closing.isEmpty()
        && Ucp.status(library.call(ucp.arm, worker)) == UCS_OK;
  }

  /** UCX complains of every request and every message that is left when a worker is destroyed. */
  @Override
  public void stop() {
    if (worker == 0) {
      return;
    }
    // A reset that has come already must be seen before the close: see disconnect.
    library.call(ucp.progress, worker);
    List.copyOf(endpoints).forEach(this::closeByForce);
    requests.cancelAll(worker);
    for (int round = 0; round < MOST_ROUNDS_TO_STOP; round++) {
      int events = (int) library.call(ucp.progress, worker);
      closing.removeIf(this::freeIfEnded);
      if (events == 0 && closing.isEmpty()) {
        break;
      }
    }
    requests.dropAll();
    for (long message;
        (message = library.call(ucp.probe, worker, 0, 0, 1, result.address(), 0)) != 0; ) {
      long request =
          library.call(
              ucp.receiveProbed, worker, result.address(), 0, message, requests.unreported(0), 0);
      if (Ucp.isRequest(request)) {
        library.call(ucp.freeRequest, request);
      }
    }
    library.call(ucp.destroyWorker, worker);
    worker = 0;
  }

  @Override
  public void close() {
    stop();
    context.close();
    requests.close();
  }
}
