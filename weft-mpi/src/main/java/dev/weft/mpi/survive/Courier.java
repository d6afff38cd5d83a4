package dev.weft.mpi.survive;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.PeerId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries letters as the engine's untagged messages, so they are counted like any other and leave
 * tagged ones their short path. A letter goes in pieces, whose signatures say how many words
 * follow.
 */
public final class Courier implements Post {
  private static final int PIECE_WORDS = 128;
  private static final int FLAGS = Engine.STANDING | Engine.UNTAGGED;

  // These are tags of the world, and the only other untagged messages are of windows.
  private static final long LETTERS = 0;

  /** Never sent, so a receive ends only when its source is gone. */
  private static final long SILENCE = 1;

  /** A letter, and who sent it. */
  public record Delivery(long sender, Letter letter) {}

  private final Port port;
  private final long[] piece = new long[PIECE_WORDS];
  private final Operation inbox = new Operation();
  private final Map<Long, LongStream.Builder> unfinished = new HashMap<>();
  private final Map<Long, Operation> watches = new HashMap<>();

  /** The port is that of the routine which uses the courier. */
  public Courier(Port port) {
    this.port = port;
    inbox.buffer().slice(Span.of(piece), 0, (long) PIECE_WORDS * Long.BYTES);
    listen();
  }

  private void listen() {
    port.receive(inbox, PeerId.ANY, LETTERS, 0, FLAGS);
  }

  /** The next letter that has arrived. */
  public @Nullable Delivery take() {
    Delivery whole = null;
    while (whole == null && inbox.isDone() && end() == null) {
      // A sender that went in the middle of a piece sends no more.
      whole = inbox.failure() == null ? addPiece(inbox.peer()) : null;
      listen();
    }
    return whole;
  }

  private @Nullable Delivery addPiece(long sender) {
    LongStream.Builder words = unfinished.computeIfAbsent(sender, _ -> LongStream.builder());
    Arrays.stream(piece, 0, (int) inbox.length() / Long.BYTES).forEach(words);
    if (inbox.signature() > 0) {
      return null;
    }
    unfinished.remove(sender);
    return new Delivery(sender, Letter.decode(words.build().toArray()));
  }

  /** Why this endpoint carries no more letters, if so. */
  public @Nullable Failure end() {
    return inbox.isDone() && isOfOwnEndpoint(inbox.failure()) ? inbox.failure() : null;
  }

  @Override
  public void send(long peer, Letter letter) {
    long[] words = letter.encode();
    for (int from = 0; from < words.length; from += PIECE_WORDS) {
      long count = Math.min(PIECE_WORDS, words.length - from);
      Operation send = new Operation();
      send.buffer().slice(Span.of(words), (long) from * Long.BYTES, count * Long.BYTES);
      port.send(send, peer, LETTERS, words.length - from - count, FLAGS | Engine.DETACHED);
    }
  }

  @Override
  public boolean isGone(long peer) {
    Operation watch = watches.get(peer);
    if (watch == null) {
      watch = new Operation();
      watches.put(peer, watch);
      port.receive(watch, peer, SILENCE, 0, FLAGS);
    }
    return watch.isDone() && !isOfOwnEndpoint(watch.failure());
  }

  private static boolean isOfOwnEndpoint(@Nullable Failure failure) {
    return failure != null
        && (failure.kind() == Failure.Kind.CLOSED || failure.kind() == Failure.Kind.BROKEN);
  }
}
