package dev.weft.mpi.window;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.memory.Strip;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Commands for one target, at their origin: from the first of them until the reply. */
final class Batch {
  /** A block of a put or a get that is this long goes straight between the two memories. */
  static final int BULK_BYTES = 32 * 1024;

  /** What the reply means to one access. */
  private static final class Part {
    @Nullable Access access;
    int command;
    long position;
    int length;
    boolean isRefused;
  }

  private final Page commands = new Page();
  private final Page reply = new Page();
  private final Operation send = new Operation();
  private final Operation receive = new Operation();
  private final Operation bulk = new Operation();
  private final Strip strip = new Strip();
  private final List<Part> parts = new ArrayList<>();

  private int partCount;
  private int end;
  private int fetchedBytes;

  /** The longest that the reply can be. */
  private int replyBytes;

  private boolean isFull;
  private int lastVerb;
  private boolean isCancelled;

  /** The number of its lane's latest access that lies wholly in this batch and earlier ones. */
  long lastAccess;

  boolean isFull() {
    return isFull;
  }

  /** Whether the target may take a while over it, so that a later batch would overtake it. */
  boolean holdsUpLane() {
    return lastVerb >= Page.BULK_PUT;
  }

  /**
   * Takes as much of an access as fits, and returns whether that was the rest. If not, it is full.
   */
  boolean add(Access access, Lane lane) {
    if (Page.afterStrips(end, 1) > Page.BYTES || replyBytes + Page.REFUSAL_BYTES > Page.BYTES) {
      isFull = true;
      return false;
    }
    if (access.isAboutLock()) {
      finishCommand(access, access.verb, 0, 0, 0);
      return true;
    }
    long left = access.length - access.batched;
    access.stripAt(access.batched, strip);
    if (access.isPlain && Math.min(left, strip.blockBytes) >= BULK_BYTES) {
      addBulk(access, Math.min(left, strip.blockBytes));
    } else {
      try {
        addInline(access, left);
      } catch (IllegalStateException arenaClosed) {
        lane.fail(access, lane.errors.bufferFreed());
        return true;
      }
    }
    isFull |= access.batched < access.length;
    return access.batched == access.length;
  }

  private void addBulk(Access access, long length) {
    strip.setRun(strip.offset, length);
    commands.putStrip(end, 0, strip);
    bulk.buffer().slice(access.fetches() ? access.result : access.source, access.batched, length);
    finishCommand(access, access.fetches() ? Page.BULK_GET : Page.BULK_PUT, 1, 0, 0);
    access.batched += length;
  }

  private void addInline(Access access, long left) {
    int expectedBytes = access.verb == Page.SWAP ? Long.BYTES : 0;
    long wanted =
        access.fetches() ? Math.min(left, Page.BYTES - replyBytes - Page.REFUSAL_BYTES) : left;
    int strips = 0;
    long length = 0;
    while (true) {
      int room = Page.BYTES - Page.afterStrips(end, strips + 1) - expectedBytes;
      long most = access.sends() ? Math.min(wanted, room) : wanted;
      if (room < 0 || most <= length) {
        break;
      }
      commands.putStrip(end, strips++, strip);
      length = Math.min(most, length + strip.blockBytes * strip.blocks);
      if (length == most) {
        break;
      }
      access.stripAt(access.batched + length, strip);
    }
    if (length < left) {
      length -= length % (access.verb == Page.SWAP ? left : access.unitBytes());
    }
    if (length == 0) {
      return;
    }
    int payload = Page.afterStrips(end, strips);
    int sent = access.sends() ? (int) length : 0;
    if (sent > 0) {
      access.source.copyTo(access.batched, commands.span, payload, sent);
    }
    if (expectedBytes > 0) {
      commands.bytes.putLong(payload + sent, access.expected);
    }
    finishCommand(access, access.verb, strips, (int) length, sent + expectedBytes);
    access.batched += length;
  }

  private void finishCommand(Access access, int verb, int strips, int length, int payloadBytes) {
    commands.putHeader(end, verb, access.operator, access.type, strips, length);
    if (verb != Page.UPDATE) {
      if (partCount == parts.size()) {
        parts.add(new Part());
      }
      Part part = parts.get(partCount++);
      part.access = access;
      part.command = end;
      part.position = access.batched;
      part.length = length;
      part.isRefused = false;
      access.users++;
      fetchedBytes += length;
      replyBytes += length;
    }
    replyBytes += Page.REFUSAL_BYTES;
    end = Page.afterStrips(end, strips) + payloadBytes;
    lastVerb = verb;
    isFull = holdsUpLane();
  }

  /** The receive names its source, so it fails if the target goes away. */
  void send(Port port, Context context, int target) {
    send.buffer().slice(commands.span, 0, end);
    Channel.BATCH.send(port, context, send, target, fetchedBytes);
    receive.buffer().slice(reply.span, 0, replyBytes);
    Channel.REPLY.receive(port, context, receive, target);
    if (lastVerb == Page.BULK_PUT) {
      Channel.PUT_DATA.send(port, context, bulk, target, 0);
    } else if (lastVerb == Page.BULK_GET) {
      Channel.GET_DATA.receive(port, context, bulk, target);
    }
  }

  /** Whether all of its messages have ended. If one has gone wrong, it takes back the others. */
  boolean isOver(Port port) {
    boolean isLost =
        (send.isDone() && send.failure() != null)
            || (receive.isDone() && (receive.failure() != null || isGarbled()));
    if (isLost && !isCancelled) {
      isCancelled = true;
      port.cancel(send);
      port.cancel(receive);
      port.cancel(bulk);
    }
    return send.isDone() && receive.isDone() && bulk.isDone();
  }

  private boolean isGarbled() {
    long extra = receive.length() - fetchedBytes;
    return receive.signature() != 0
        || extra < 0
        || extra % Page.REFUSAL_BYTES != 0
        || receive.length() > replyBytes;
  }

  /** Takes in the reply to a batch that is over. */
  void settle(Lane lane) {
    Failure failure = receive.failure() != null ? receive.failure() : send.failure();
    if (failure != null || isGarbled()) {
      abandon(lane, lane.breakOff(failure));
      return;
    }
    for (int at = fetchedBytes; at < receive.length(); at += Page.REFUSAL_BYTES) {
      refuse(lane, reply.refusedCommand(at), reply.reason(at), reply.blamedRank(at));
    }
    for (int i = 0, at = 0; i < partCount; at += parts.get(i++).length) {
      Part part = parts.get(i);
      Access access = Objects.requireNonNull(part.access);
      if (part.length > 0 && !part.isRefused) {
        try {
          reply.span.copyTo(at, access.result, part.position, part.length);
        } catch (IllegalStateException arenaClosed) {
          lane.fail(access, lane.errors.bufferFreed());
        }
      } else if (part.length == 0 && !access.isAboutLock() && bulk.failure() != null) {
        lane.fail(access, lane.errors.of(bulk.failure()));
      }
    }
    clear(lane);
  }

  private void refuse(Lane lane, int command, int reason, int rank) {
    Access access = null;
    for (int i = 0; i < partCount; i++) {
      if (parts.get(i).command == command) {
        parts.get(i).isRefused = true;
        access = parts.get(i).access;
      }
    }
    if (reason == Page.BUSY && access != null && access.verb == Page.TRY_SHARED) {
      access.foundBusy = true;
    } else {
      boolean hasStrip = Page.afterStrips(command, 1) <= end;
      if (hasStrip) {
        commands.getStrip(command, 0, strip);
      }
      lane.fail(access, lane.refusal(reason, hasStrip ? strip.offset : 0, rank));
    }
  }

  /** Fails the accesses of a batch that will have no reply. */
  void abandon(Lane lane, MpiException cause) {
    for (int i = 0; i < partCount; i++) {
      lane.fail(parts.get(i).access, cause);
    }
    clear(lane);
  }

  private void clear(Lane lane) {
    for (int i = 0; i < partCount; i++) {
      lane.release(Objects.requireNonNull(parts.get(i).access));
      parts.get(i).access = null;
    }
    if (holdsUpLane()) {
      bulk.buffer().clear();
    }
    partCount = end = fetchedBytes = replyBytes = 0;
    lastVerb = Page.UPDATE;
    isFull = isCancelled = false;
  }
}
