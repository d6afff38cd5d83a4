package dev.weft.mpi.window;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.memory.Strip;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Undertaking;
import java.lang.foreign.Arena;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This rank as a target. It takes one batch at a time from whoever sends one, and answers each. */
final class Server {
  private final Context context;
  private final Exposed memory;
  private final Executor executor;
  private final LockQueue lock = new LockQueue();
  private final Strip strip = new Strip();

  /** The visits whose bulk data or reply is under way. */
  private final List<Visit> busy = new ArrayList<>();

  private final ArrayDeque<Visit> spare = new ArrayDeque<>();
  private @Nullable Visit next;
  private boolean isStopped;

  /** The memory of a window that has been closed while a block of it was on its way. */
  private @Nullable Arena toFree;

  /** Ends when the holder for whom others wait has gone. */
  private final Operation watch = new Operation();

  private int watched = -1;

  Server(Context context, Exposed memory) {
    this.context = context;
    this.memory = memory;
    executor = new Executor(memory);
  }

  void stop(Port port) {
    isStopped = true;
    if (next != null) {
      port.cancel(next.operation);
    }
  }

  Undertaking.@Nullable Lock contestedLock() {
    return lock.awaitedHolder() < 0 ? null : lock.describe(context);
  }

  boolean hasEnded() {
    return isStopped && next == null && busy.isEmpty() && watch.isDone();
  }

  void advance(Port port) {
    do {
      passLock(port);
      for (int i = busy.size() - 1; i >= 0; i--) {
        if (isOver(port, busy.get(i))) {
          spare.addLast(busy.get(i));
          busy.set(i, busy.getLast());
          busy.removeLast();
        }
      }
    } while (takeBatch(port));
    if (toFree != null && !isMovingBlock()) {
      free(toFree);
    }
  }

  /** If a peer may still be reading or writing a block, takes the arena over and returns true. */
  boolean freeAfterBlocks(Arena arena) {
    toFree = isMovingBlock() ? arena : null;
    return toFree != null;
  }

  private boolean isMovingBlock() {
    return busy.stream().anyMatch(visit -> !visit.isAnswered && !visit.operation.isDone());
  }

  private void free(Arena arena) {
    try {
      arena.close();
      toFree = null;
    } catch (IllegalStateException inUse) {
      // A native call has one of its segments. The next turn tries again.
    }
  }

  private boolean isOver(Port port, Visit visit) {
    if (!visit.isAnswered && visit.operation.isDone()) {
      Failure failure = visit.operation.failure();
      if (failure != null && failure.kind() == Failure.Kind.BUFFER_FREED) {
        visit.refuse(visit.last, Page.FREED, 0);
      }
      sendReply(port, visit, 0);
    }
    return visit.operation.isDone();
  }

  /** Returns whether there was one. Past what correct ranks can have in flight, batches wait. */
  private boolean takeBatch(Port port) {
    if (next == null && !isStopped && busy.size() <= Lane.MOST_IN_FLIGHT * context.size()) {
      next = spare.isEmpty() ? new Visit() : spare.removeLast();
      next.operation.buffer().slice(next.commands.span, 0, Page.BYTES);
      Channel.BATCH.receive(port, context, next.operation, Context.ANY_SOURCE);
    }
    Visit visit = next;
    if (visit == null || !visit.operation.isDone()) {
      return false;
    }
    next = null;
    Failure failure = visit.operation.failure();
    if (failure != null) {
      isStopped |= failure.kind() == Failure.Kind.CLOSED || failure.kind() == Failure.Kind.BROKEN;
    }
    boolean hasCome = failure == null && !visit.operation.isCancelled();
    visit.origin = hasCome ? context.rankOf(visit.operation.peer()) : -1;
    if (visit.origin >= 0) {
      serve(port, visit);
    } else {
      spare.addLast(visit);
    }
    return true;
  }

  private void serve(Port port, Visit visit) {
    visit.isAnswered = false;
    switch (executor.run(visit, visit.operation.length(), visit.operation.signature())) {
      case DONE -> answer(port, visit);
      case MALFORMED -> reject(port, visit);
      case LAST_IS_LEFT -> {
        int verb = visit.commands.verb(visit.last);
        if (verb <= Page.BULK_GET) {
          startBulk(port, visit, verb);
        } else {
          serveLock(port, visit, verb);
        }
      }
    }
  }

  /** The origin has started its half, so even a block that is refused has its message. */
  private void startBulk(Port port, Visit visit, int verb) {
    visit.commands.getStrip(visit.last, 0, strip);
    Exposed.Region region = memory.holding(strip);
    Span block = visit.operation.buffer();
    if (region == null) {
      block.clear();
      visit.refuse(visit.last, Page.OUTSIDE, 0);
    } else {
      block.slice(region.memory(), strip.offset - region.start(), strip.blockBytes);
    }
    if (verb == Page.BULK_PUT) {
      Channel.PUT_DATA.receive(port, context, visit.operation, visit.origin);
    } else {
      Channel.GET_DATA.send(port, context, visit.operation, visit.origin, 0);
    }
    busy.add(visit);
  }

  private void serveLock(Port port, Visit visit, int verb) {
    if (verb == Page.UNLOCK) {
      lock.release(visit.origin);
      answer(port, visit);
    } else if (lock.knows(visit.origin)) {
      reject(port, visit);
    } else if (verb == Page.TRY_SHARED && !lock.isOpenToShare()) {
      visit.refuse(visit.last, Page.BUSY, 0);
      answer(port, visit);
    } else {
      lock.ask(visit);
    }
  }

  /** Grants the lock to those who can have it, and fails those who wait for a holder in vain. */
  private void passLock(Port port) {
    for (Visit granted; (granted = lock.grant()) != null; ) {
      answer(port, granted);
    }
    int holder = lock.awaitedHolder();
    if (holder != watched) {
      port.cancel(watch);
      if (!watch.isDone()) {
        return;
      }
      watched = holder;
      if (holder >= 0) {
        Channel.SILENCE.receive(port, context, watch, holder);
      }
    }
    if (watched >= 0 && watch.isDone()) {
      for (Visit waiter; (waiter = lock.dismiss()) != null; ) {
        waiter.refuse(waiter.last, Page.HOLDER_GONE, holder);
        answer(port, waiter);
      }
      watched = -1;
    }
  }

  private void answer(Port port, Visit visit) {
    busy.add(visit);
    sendReply(port, visit, 0);
  }

  private void reject(Port port, Visit visit) {
    visit.replyBytes = 0;
    busy.add(visit);
    sendReply(port, visit, Page.MALFORMED);
  }

  private void sendReply(Port port, Visit visit, long signature) {
    visit.isAnswered = true;
    visit.operation.buffer().slice(visit.reply.span, 0, visit.replyBytes);
    Channel.REPLY.send(port, context, visit.operation, visit.origin, signature);
  }
}
