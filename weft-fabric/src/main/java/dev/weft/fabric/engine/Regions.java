package dev.weft.fabric.engine;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The target's side of remote access: the registered memory, and the checks on each use of it. */
final class Regions {
  private static final VarHandle LONG = JAVA_LONG.varHandle();

  /** The most frames for one peer in one turn, so that other peers and threads get theirs. */
  private static final int FRAMES_A_TURN = 16;

  private record Region(long key, MemorySegment memory, Span span) {}

  private final Outbox outbox;
  private final News news;
  private final ArrayDeque<Answer> freeAnswers = new ArrayDeque<>();

  /** A key is a slot and a serial number, so one that is stale or made up finds nothing. */
  private final List<@Nullable Region> slots = new ArrayList<>();

  private final ArrayDeque<Integer> freeSlots = new ArrayDeque<>();
  private int serial;
  private boolean closing;

  Regions(Outbox outbox, News news) {
    this.outbox = outbox;
    this.news = news;
  }

  long add(MemorySegment memory) {
    Span span = Span.of(memory);
    if (freeSlots.isEmpty()) {
      freeSlots.addLast(slots.size());
      slots.add(null);
    }
    int slot = freeSlots.removeLast();
    Region region = new Region((long) ++serial << 32 | slot, memory, span);
    slots.set(slot, region);
    return region.key;
  }

  void remove(long key) {
    if (find(key) != null) {
      slots.set((int) key, null);
      freeSlots.addLast((int) key);
    }
  }

  /** Takes no more gets or atomics, with which a peer could keep a close waiting for ever. */
  void close() {
    closing = true;
  }

  private @Nullable Region find(long key) {
    int slot = (int) key;
    Region region = slot >= 0 && slot < slots.size() ? slots.get(slot) : null;
    return region != null && region.key == key ? region : null;
  }

  private static int check(Region region, long offset, long length, boolean writes) {
    if (offset < 0 || length < 0 || offset > region.span.length() - length) {
      return Denial.OUT_OF_BOUNDS;
    }
    return writes && region.span.isReadOnly() ? Denial.READ_ONLY : Denial.NONE;
  }

  /** Points a span at a part of a region, if a peer may be left to read or write that by itself. */
  void lend(long key, long offset, long length, boolean writes, Span part) {
    Region region = find(key);
    if (region != null
        && !closing
        && !region.span.isCloseable()
        && check(region, offset, length, writes) == Denial.NONE) {
      part.slice(region.span, offset, length);
    }
  }

  void onPut(Peer peer, long key, long offset, Span payload) {
    Region region = find(key);
    int status = region == null ? Denial.NO_REGION : write(region, offset, payload);
    if (peer.deniedPut == Denial.NONE) {
      peer.deniedPut = status;
    }
  }

  private int write(Region region, long offset, Span payload) {
    int status = check(region, offset, payload.length(), /* writes= */ true);
    try {
      if (status == Denial.NONE) {
        payload.copyTo(0, region.span, offset, payload.length());
        news.happened();
      }
      return status;
    } catch (IllegalStateException arenaClosed) {
      return Denial.ARENA_CLOSED;
    }
  }

  /** Returns false if no correct peer could have sent the request. */
  boolean onRequest(Peer peer, long key, long offset, long code, long operand, long expected) {
    Access.Kind kind = Access.Kind.ofRequest(code);
    if (kind == null || peer.answers.size() == Accesses.WINDOW) {
      return false;
    }
    Answer answer = freeAnswers.isEmpty() ? new Answer() : freeAnswers.removeLast();
    answer.value = answer.from = answer.to = 0;
    Region region = find(key);
    if (kind == Access.Kind.FLUSH) {
      answer.status = peer.deniedPut;
      peer.deniedPut = Denial.NONE;
    } else if (closing || region == null) {
      answer.status = closing ? Denial.CLOSING : Denial.NO_REGION;
    } else if (kind == Access.Kind.GET) {
      answer.status = check(region, offset, operand, /* writes= */ false);
      answer.key = key;
      answer.from = offset;
      answer.to = offset + operand;
    } else {
      answer.status = check(region, offset, Long.BYTES, /* writes= */ true);
      if (answer.status == Denial.NONE) {
        update(answer, region.memory, offset, kind, operand, expected);
      }
    }
    peer.answers.addLast(answer);
    if (peer.controls.isEmpty()) {
      flushAnswers(peer);
    }
    outbox.remember(peer);
    return true;
  }

  private void update(
      Answer answer,
      MemorySegment memory,
      long offset,
      Access.Kind kind,
      long operand,
      long expected) {
    try {
      answer.value =
          switch (kind) {
            case ADD -> (long) LONG.getAndAdd(memory, offset, operand);
            case AND -> (long) LONG.getAndBitwiseAnd(memory, offset, operand);
            case OR -> (long) LONG.getAndBitwiseOr(memory, offset, operand);
            case XOR -> (long) LONG.getAndBitwiseXor(memory, offset, operand);
            case SWAP -> (long) LONG.getAndSet(memory, offset, operand);
            case COMPARE_AND_SWAP ->
                (long) LONG.compareAndExchange(memory, offset, expected, operand);
            case PUT, FLUSH, GET -> throw new AssertionError(kind);
          };
      news.happened();
    } catch (IllegalArgumentException misaligned) {
      answer.status = Denial.MISALIGNED;
    } catch (IllegalStateException arenaClosed) {
      answer.status = Denial.ARENA_CLOSED;
    }
  }

  /** Sends a turn's worth of what a peer is owed, and counts the frames. */
  int flushAnswers(Peer peer) {
    int sent = 0;
    for (Answer next; sent < FRAMES_A_TURN && (next = peer.answers.peekFirst()) != null; sent++) {
      Link link = peer.openLink();
      boolean hasData = link != null && next.status == Denial.NONE && next.from < next.to;
      Offer outcome =
          link != null && hasData
              ? sendChunk(peer, link, next)
              : outbox.offerWords(peer, Frames.ANSWER, next.status, next.value, 0, 0, 0);
      if (outcome == Offer.FULL) {
        break;
      }
      if (!hasData) {
        freeAnswers.addLast(peer.answers.removeFirst());
      }
    }
    return sent;
  }

  private Offer sendChunk(Peer peer, Link link, Answer answer) {
    Region region = find(answer.key);
    if (region == null) {
      answer.status = Denial.NO_REGION;
      return Offer.CLOSED;
    }
    int length = (int) Math.min(answer.to - answer.from, link.chunkBytes());
    try {
      Offer outcome = outbox.offer(peer, Frames.GOT, 0, 0, region.span, answer.from, length);
      answer.from += outcome == Offer.ACCEPTED ? length : 0;
      return outcome;
    } catch (IllegalStateException arenaClosed) {
      answer.status = Denial.ARENA_CLOSED;
      return Offer.CLOSED;
    }
  }
}
