package dev.weft.fabric;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Message;
import dev.weft.fabric.engine.Operation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a request does: how to start it, and what to call it. */
sealed interface Job {
  void start(Engine engine, Operation operation);

  String describe(long bytes);

  /** The peer, if it is known before a message has matched. */
  @Nullable Peer peer();

  static String size(long bytes) {
    return String.format(Locale.ROOT, bytes == 1 ? "%,d byte" : "%,d bytes", bytes);
  }

  record Send(Peer peer, long tag, int flags) implements Job {
    @Override
    public void start(Engine engine, Operation operation) {
      engine.send(operation, peer.id, tag, 0, flags);
    }

    @Override
    public String describe(long bytes) {
      return "send of "
          + size(bytes)
          + (flags == Engine.UNTAGGED ? "" : " with tag " + tag)
          + " to "
          + peer;
    }
  }

  record Receive(Match match) implements Job {
    @Override
    public void start(Engine engine, Operation operation) {
      engine.receive(
          operation, match.source(), match.tag, match.ignore, match.flags() | Engine.UNEXPOSED);
    }

    @Override
    public String describe(long bytes) {
      return "receive of " + match;
    }

    @Override
    public @Nullable Peer peer() {
      return match.from;
    }
  }

  record ReceiveClaimed(Peer peer, Message message, int flags) implements Job {
    @Override
    public void start(Engine engine, Operation operation) {
      engine.receiveClaimed(operation, message, flags | Engine.UNEXPOSED);
    }

    @Override
    public String describe(long bytes) {
      return "receive of a claimed message from " + peer;
    }
  }

  record Remote(Peer peer, Access access) implements Job {
    @Override
    public void start(Engine engine, Operation operation) {
      engine.oneSided().start(operation, peer.id, access);
    }

    @Override
    public String describe(long bytes) {
      String place = " at offset " + access.offset() + " in a region of " + peer;
      return switch (access.kind()) {
        case FLUSH -> "flush of the puts to " + peer;
        case PUT -> "put of " + size(bytes) + place;
        case GET -> "get of " + size(bytes) + place;
        default -> "atomic" + place;
      };
    }
  }
}
