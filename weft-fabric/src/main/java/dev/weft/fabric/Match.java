package dev.weft.fabric;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.transport.PeerId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which messages a receive, a peek or a claim is for. From any peer, unless one is named. */
public final class Match {
  final @Nullable Peer from;
  final long tag;
  final long ignore;
  final boolean tagged;

  private Match(@Nullable Peer from, boolean tagged, long tag, long ignore) {
    this.from = from;
    this.tagged = tagged;
    this.tag = tag;
    this.ignore = ignore;
  }

  /** Messages with this tag. */
  public static Match tag(long tag) {
    return tag(tag, 0);
  }

  /** Messages whose tag equals this one in every bit that is 0 in the mask. */
  public static Match tag(long tag, long ignoreMask) {
    return new Match(null, /* tagged= */ true, tag, ignoreMask);
  }

  /** Messages that have a tag, whatever it is. */
  public static Match anyTag() {
    return tag(0, -1);
  }

  /** Messages that were sent without a tag. */
  public static Match untagged() {
    return new Match(null, /* tagged= */ false, 0, 0);
  }

  /** The same, from one peer alone. What waits for it then fails if that peer closes or dies. */
  public Match from(Peer peer) {
    return new Match(Objects.requireNonNull(peer, "peer"), tagged, tag, ignore);
  }

  long source() {
    return from == null ? PeerId.ANY : from.id;
  }

  int flags() {
    return tagged ? 0 : Engine.UNTAGGED;
  }

  @Override
  public String toString() {
    String masked = "tag 0x" + Long.toHexString(tag) + " ignoring 0x" + Long.toHexString(ignore);
    String which =
        !tagged
            ? "an untagged message"
            : ignore == 0 ? "tag " + tag : ignore == -1 ? "any tag" : masked;
    return which + " from " + (from == null ? "any peer" : from);
  }
}
