package dev.weft.ucx;

import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.fabric.linux.Struct.putLong;
import static dev.weft.ucx.Abi.UCP_OP_ATTR_FIELD_CALLBACK;
import static dev.weft.ucx.Abi.UCP_OP_ATTR_FIELD_MEMH;
import static dev.weft.ucx.Abi.UCP_OP_ATTR_FIELD_USER_DATA;
import static dev.weft.ucx.Abi.UCP_OP_ATTR_FLAG_NO_IMM_CMPL;
import static dev.weft.ucx.Abi.UCP_REQUEST_PARAM_T__CB;
import static dev.weft.ucx.Abi.UCP_REQUEST_PARAM_T__MEMH;
import static dev.weft.ucx.Abi.UCP_REQUEST_PARAM_T__OP_ATTR_MASK;
import static dev.weft.ucx.Abi.UCP_REQUEST_PARAM_T__USER_DATA;
import static dev.weft.ucx.Abi.UCP_TAG_RECV_INFO_T__LENGTH;
import static dev.weft.ucx.Abi.UCS_OK;

import dev.weft.fabric.linux.NetworkLibrary;
import dev.weft.fabric.linux.Struct;
import dev.weft.fabric.provider.Contexts;
import dev.weft.fabric.provider.Work;
import java.lang.foreign.Arena;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * The work that UCX holds. Its callbacks come in the midst of its own calls, where a throw would
 * end the JVM. So they only destroy the work's key, note the outcome in its context, and chain that
 * into a list for the poll.
 *
 * <pre>
 *    0  request  8   of UCX's, if it made one
 *    8  key      8   unpacked for a read or a write
 *   16  status   8
 *   24  length   8   of a message that has been received
 *   32  next     8   in the list of those that have ended
 * </pre>
 */
final class Requests implements AutoCloseable {
  private static final int REQUEST = 0;
  private static final int KEY = 8;
  private static final int STATUS = 16;
  private static final int LENGTH = 24;
  private static final int NEXT = 32;

  private final Ucp ucp;
  private final Contexts contexts = new Contexts();
  private final Struct parameters = new Struct();
  private final Arena callbacks = Arena.ofShared();
  private final long onSent =
      NetworkLibrary.pointerTo((_, status, context, _) -> end(context, status, 0), callbacks);
  private final long onReceived = NetworkLibrary.pointerTo(this::onReceived, callbacks);

  /** The endpoints that UCX has given up, and that are still to be closed. */
  final Set<Long> failed = new HashSet<>();

  /** A failed endpoint fails its requests too. Without a handler UCX would print. */
  final long onEndpointFailure =
      NetworkLibrary.pointerTo((_, endpoint, _, _) -> onFailure(endpoint), callbacks);

  private boolean hasNewFailure;
  private long first;
  private long last;

  Requests(Ucp ucp) {
    this.ucp = ucp;
  }

  /** Takes work in, with the key that is to be destroyed after it, or 0. Returns its context. */
  long enter(Work work, long key) {
    long context = contexts.enter(work);
    putLong(context + REQUEST, 0);
    putLong(context + KEY, key);
    return context;
  }

  /**
   * The parameters of a call that reports to a context, on registered memory unless the handle is
   * 0.
   */
  long forSending(long context, long handle) {
    return describe(0, onSent, context, handle);
  }

  /** A receive that ended at once would not tell its length in every version. */
  long forReceiving(long context) {
    return describe(UCP_OP_ATTR_FLAG_NO_IMM_CMPL, onReceived, context, 0);
  }

  /** The parameters of a call whose end is of no interest. */
  long unreported(long handle) {
    return describe(0, 0, 0, handle);
  }

  private long describe(long flags, long callback, long context, long handle) {
    long mask =
        flags
            | (callback == 0 ? 0 : UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA)
            | (handle == 0 ? 0 : UCP_OP_ATTR_FIELD_MEMH);
    return parameters
        .setInt(UCP_REQUEST_PARAM_T__OP_ATTR_MASK, mask)
        .setLong(UCP_REQUEST_PARAM_T__CB, callback)
        .setLong(UCP_REQUEST_PARAM_T__USER_DATA, context)
        .setLong(UCP_REQUEST_PARAM_T__MEMH, handle)
        .address();
  }

  /** Takes what the call returned. UCX queues what it cannot do yet, so it is never busy. */
  boolean started(long context, long result) {
    if (Ucp.isRequest(result)) {
      putLong(context + REQUEST, result);
    } else {
      end(context, result, 0);
    }
    return true;
  }

  private void onReceived(long unusedRequest, long status, long info, long context) {
    end(
        context,
        status,
        Ucp.status(status) == UCS_OK ? longAt(info + UCP_TAG_RECV_INFO_T__LENGTH) : 0);
  }

  private void end(long context, long status, long length) {
    destroyKey(context);
    putLong(context + STATUS, Ucp.status(status));
    putLong(context + LENGTH, length);
    putLong(context + NEXT, 0);
    if (first == 0) {
      first = context;
    } else {
      putLong(last + NEXT, context);
    }
    last = context;
  }

  private void onFailure(long endpoint) {
    failed.add(endpoint);
    hasNewFailure = true;
  }

  /** Whether an endpoint has failed since the last call. */
  boolean takeNewsOfFailure() {
    boolean had = hasNewFailure;
    hasNewFailure = false;
    return had;
  }

  boolean hasEnded() {
    return first != 0;
  }

  /** Hands back the work that has ended, and counts it. */
  int report() {
    int count = 0;
    for (; first != 0; count++) {
      long context = first;
      first = longAt(context + NEXT);
      int status = (int) longAt(context + STATUS);
      long length = longAt(context + LENGTH);
      Work work = release(context);
      if (status == UCS_OK) {
        work.onDone(length);
      } else {
        work.onFailure(ucp.describe(status));
      }
    }
    return count;
  }

  private Work release(long context) {
    if (longAt(context + REQUEST) != 0) {
      ucp.library.call(ucp.freeRequest, longAt(context + REQUEST));
    }
    destroyKey(context);
    return Objects.requireNonNull(contexts.leave(context));
  }

  /** A key must outlast its request but not its endpoint, which may be gone by the next poll. */
  private void destroyKey(long context) {
    if (longAt(context + KEY) != 0) {
      ucp.library.call(ucp.destroyKey, longAt(context + KEY));
      putLong(context + KEY, 0);
    }
  }

  /** Only receives can be cancelled. UCX ignores the call for other requests. */
  void cancelAll(long worker) {
    for (long context : contexts.all()) {
      if (longAt(context + REQUEST) != 0) {
        ucp.library.call(ucp.cancelRequest, worker, longAt(context + REQUEST));
      }
    }
  }

  /** Drops all work without a report. A request that has been freed calls nothing. */
  void dropAll() {
    contexts.all().forEach(this::release);
    first = 0;
  }

  /** The worker has been destroyed. */
  @Override
  public void close() {
    callbacks.close();
  }
}
