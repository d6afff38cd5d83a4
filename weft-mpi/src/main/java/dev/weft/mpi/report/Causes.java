package dev.weft.mpi.report;

import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Signature;
import dev.weft.mpi.error.CallSite;
import dev.weft.mpi.report.Envelope.Space;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;

/** Guesses why ranks wait for each other. The first rule that applies wins. */
final class Causes {
  private static final int MOST_LINKS = 6;

  /** A wait, and the rank whose it is. */
  private record Party(Statement rank, Wait waiting) {
    Optional<Statement.Comm> collective() {
      return Scene.collectiveOf(rank, waiting);
    }

    boolean isFinalizing() {
      return collective().filter(it -> Signature.kind(it.last()) == Kind.FINALIZE).isPresent();
    }

    Optional<Envelope> operation(Predicate<Envelope> test) {
      return waiting.operations().stream().filter(test).findFirst();
    }
  }

  private final Scene scene;
  private final Names names;

  /** Ranks each of which waits for the next, and the last for the first, or else a dead end. */
  private final List<Long> circle;

  /** The waits that are at the heart of it, and not just held up by it. */
  private final List<Party> parties = new ArrayList<>();

  private Causes(Scene scene, NavigableSet<Long> stuck) {
    this.scene = scene;
    names = Names.around(rank(stuck.first()));
    circle = findCircle(stuck);
    SequencedSet<Long> core = new LinkedHashSet<>(circle);
    scene.downstream(circle).stream().filter(stuck::contains).forEach(core::add);
    for (long peer : core) {
      rank(peer).waits().forEach(wait -> parties.add(new Party(rank(peer), wait)));
    }
  }

  /** A sentence or two. The ranks must all have made statements. */
  static Optional<String> likely(Scene scene, NavigableSet<Long> stuck) {
    if (stuck.isEmpty()) {
      return Optional.empty();
    }
    Causes causes = new Causes(scene, stuck);
    return causes
        .first(causes::heldLock)
        .or(() -> causes.first(causes::earlyClose))
        .or(() -> causes.first(causes::disagreement))
        .or(() -> causes.first(causes::requestsDisagree))
        .or(() -> causes.first(causes::unrevoked))
        .or(() -> causes.first(causes::ownMessage))
        .or(causes::nearMiss)
        .or(() -> causes.first(causes::collectiveForReceive))
        .or(() -> causes.first(causes::finished))
        .or(() -> causes.first(causes::unbufferedSend))
        .or(() -> causes.first(causes::skippedCollective))
        .or(() -> causes.first(causes::openEpoch))
        .or(causes::circle);
  }

  private Statement rank(long peer) {
    return Objects.requireNonNull(scene.of(peer));
  }

  private List<Long> findCircle(NavigableSet<Long> stuck) {
    SequencedSet<Long> path = new LinkedHashSet<>();
    long next = stuck.first();
    while (path.add(next)) {
      long from = next;
      next =
          scene.awaited(rank(from)).stream()
              .filter(peer -> peer != from && stuck.contains(peer))
              .findFirst()
              .orElse(from);
    }
    List<Long> all = List.copyOf(path);
    return all.subList(all.indexOf(next), all.size());
  }

  private Optional<String> first(Function<Party, Optional<String>> rule) {
    return parties.stream().map(rule).flatMap(Optional::stream).findFirst();
  }

  /** The waits of the ranks that a wait is for. */
  private List<Party> awaitedBy(Party party) {
    Set<Long> peers = scene.awaited(party.rank, party.waiting);
    return parties.stream().filter(other -> peers.contains(other.rank.peer())).toList();
  }

  private Optional<String> heldLock(Party party) {
    for (Envelope work : party.waiting.operations()) {
      for (Envelope access : Scene.partsOf(party.rank, work)) {
        Statement.Lock lock = scene.lockAwaited(party.rank.peer(), access);
        if (lock != null) {
          return awaitedBy(party).stream()
              .findFirst()
              .map(
                  holder ->
                      who(holder)
                          + " holds "
                          + (lock.isExclusive() ? "the exclusive" : "a shared")
                          + " lock on "
                          + names.of(access.peer())
                          + ", and has gone on to "
                          + call(holder)
                          + " without unlocking.");
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> earlyClose(Party party) {
    if (party.collective().isEmpty() || !party.waiting.site().method().equals("close")) {
      return Optional.empty();
    }
    return awaitedBy(party).stream()
        .findFirst()
        .map(
            other ->
                who(party)
                    + " has come to a close, which is collective, while "
                    + who(other)
                    + " is in "
                    + call(other)
                    + ". If an exception is leaving a try block, this is what keeps it from being seen.");
  }

  private Optional<String> disagreement(Party party) {
    Statement.Comm own = party.collective().orElse(null);
    if (own == null || party.isFinalizing()) {
      return Optional.empty();
    }
    for (Party other : parties) {
      Statement.Comm theirs = other.collective().orElse(null);
      if (theirs != null
          && !other.isFinalizing()
          && theirs.key() == own.key()
          && theirs.entered() == own.entered()
          && !Signature.agree(own.last(), theirs.last())) {
        return Optional.of(
            "the ranks disagree: "
                + inCollective(party, own)
                + ", but "
                + inCollective(other, theirs)
                + ".");
      } else if (other
          .operation(
              it ->
                  it.space() == Space.REQUEST
                      && it.comm() == own.key()
                      && Signature.kind(it.signature()) == Signature.kind(own.last()))
          .isPresent()) {
        return Optional.of(
            inCollective(party, own)
                + ", but "
                + who(other)
                + " has started a non-blocking one. The two forms do not match each other.");
      }
    }
    return Optional.empty();
  }

  private Optional<String> requestsDisagree(Party party) {
    Envelope own = party.operation(it -> it.space() == Space.REQUEST).orElse(null);
    for (Party other : own == null ? List.<Party>of() : parties) {
      for (Envelope theirs : other.waiting.operations()) {
        if (own != null
            && theirs.space() == Space.REQUEST
            && theirs.comm() == own.comm()
            && theirs.tag() == own.tag()
            && theirs.role() == Envelope.Role.WORK
            && own.role() == Envelope.Role.WORK
            && !Signature.agree(own.signature(), theirs.signature())) {
          return Optional.of(
              "the ranks disagree: "
                  + who(party)
                  + " has started "
                  + Signature.describe(own.signature())
                  + ", but "
                  + who(other)
                  + " "
                  + Signature.describe(theirs.signature())
                  + ".");
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> unrevoked(Party party) {
    return party
        .operation(it -> it.space() == Space.AGREEMENT)
        .flatMap(_ -> awaitedBy(party).stream().findFirst())
        .map(
            other ->
                who(other)
                    + " is still in "
                    + call(other)
                    + ". To release it, call revoke before "
                    + party.waiting.site().method()
                    + ".");
  }

  private Optional<String> ownMessage(Party party) {
    long self = party.rank.peer();
    boolean hasSent = party.rank.details().unexpected().stream().anyMatch(it -> it.peer() == self);
    return party
        .operation(it -> it.looks() && it.isPointToPoint() && it.peer() == self && !hasSent)
        .map(_ -> who(party) + " waits for a message that only it could send.");
  }

  private Optional<String> collectiveForReceive(Party party) {
    Envelope receive = party.operation(it -> it.looks() && it.isPointToPoint()).orElse(null);
    return party.rank.details().unexpected().stream()
        .filter(
            it ->
                receive != null
                    && it.space() == Space.COLLECTIVE
                    && it.comm() == receive.comm()
                    && it.peer() == receive.peer()
                    && (Signature.kind(it.signature()) == Kind.BCAST
                        || Signature.kind(it.signature()) == Kind.SCATTER))
        .findFirst()
        .map(
            it ->
                names.of(it.peer())
                    + " has called "
                    + Signature.describe(it.signature())
                    + ", and "
                    + who(party)
                    + " must call that too: "
                    + call(party)
                    + " cannot take its message.");
  }

  private Optional<String> nearMiss() {
    return NearMiss.find(scene, parties.stream().map(Party::rank).distinct().toList(), names);
  }

  private Optional<String> finished(Party party) {
    Set<Long> awaited = scene.awaited(party.rank, party.waiting);
    if (party.isFinalizing() || awaited.isEmpty()) {
      return Optional.empty();
    }
    List<Long> finalizing =
        awaitedBy(party).stream().filter(Party::isFinalizing).map(it -> it.rank.peer()).toList();
    List<Long> closed =
        awaited.stream().filter(peer -> Scene.CLOSED.equals(scene.absent().get(peer))).toList();
    boolean oneWillDo =
        !party.waiting.needsAll()
            || party.operation(it -> it.looks() && it.peer() == Envelope.ANY).isPresent();
    if (finalizing.size() + closed.size() < (oneWillDo ? awaited.size() : 1)) {
      return Optional.empty();
    }
    String subject =
        finalizing.isEmpty()
            ? names.of(closed, "has closed its session", "have closed their sessions")
            : names.of(finalizing, "is", "are") + " already in Finalize";
    Envelope operation = party.waiting.operations().getFirst();
    String omission =
        !operation.isPointToPoint()
            ? "skipped what " + who(party) + " waits for in " + call(party)
            : operation.isSend()
                ? "never received the message of " + who(party)
                : "never sent the message that " + who(party) + " waits for";
    return Optional.of(subject + ", and " + omission + ".");
  }

  private Optional<String> unbufferedSend(Party party) {
    Envelope send = party.operation(it -> it.isSend() && it.isPointToPoint()).orElse(null);
    if (send == null) {
      return Optional.empty();
    }
    String why =
        send.role() == Envelope.Role.SYNCHRONOUS_SEND
            ? "a synchronous send waits for its receive"
            : "there is no buffer for "
                + Wording.size(send)
                + ", so the send waits for its receive";
    List<Long> senders =
        parties.stream()
            .filter(it -> it.operation(Envelope::isSend).isPresent())
            .map(it -> it.rank.peer())
            .distinct()
            .toList();
    String what =
        send.peer() == party.rank.peer()
            ? who(party) + " sends to itself before it receives"
            : senders.containsAll(circle)
                ? names.of(circle) + " each send before they receive"
                : who(party)
                    + " sends to "
                    + names.of(send.peer())
                    + awaitedBy(party).stream()
                        .filter(it -> it.rank.peer() == send.peer())
                        .findFirst()
                        .map(it -> ", which is in " + call(it))
                        .orElse("");
    return Optional.of(
        what + ", and " + why + ". Start the receive first, or use a non-blocking send.");
  }

  private Optional<String> skippedCollective(Party party) {
    Optional<Statement.Comm> own = party.collective();
    boolean isRequest =
        party
            .operation(
                it ->
                    it.space() == Space.REQUEST
                        || it.space() == Space.SIDE
                        || it.space() == Space.FILE)
            .isPresent();
    if (party.isFinalizing()
        || (!isRequest && own.filter(it -> !scene.missingFrom(it).isEmpty()).isEmpty())) {
      return Optional.empty();
    }
    return awaitedBy(party).stream()
        .findFirst()
        .map(
            other -> {
              Statement.Comm theirs = other.collective().orElse(null);
              if (own.isPresent() && theirs != null && theirs.key() != own.get().key()) {
                return "the ranks call their collectives in different orders: "
                    + inCollective(party, own.get())
                    + ", but "
                    + inCollective(other, theirs)
                    + ".";
              }
              String skipped =
                  own.map(it -> new Wording(scene, party.rank).title(party.waiting, it))
                      .orElse("the collective that " + who(party) + " waits for");
              return who(other)
                  + " has skipped "
                  + skipped
                  + ", or comes to it only after "
                  + call(other)
                  + ".";
            });
  }

  private Optional<String> openEpoch(Party party) {
    return party
        .operation(it -> it.space() == Space.HANDSHAKE)
        .flatMap(_ -> awaitedBy(party).stream().findFirst())
        .map(
            other ->
                who(other)
                    + " has not called "
                    + (party.waiting.site().method().equals("start") ? "post" : "complete")
                    + " for "
                    + who(party)
                    + ", and is in "
                    + call(other)
                    + ".");
  }

  private Optional<String> circle() {
    if (circle.size() == 1) {
      Party only = parties.isEmpty() ? null : parties.getFirst();
      boolean isOwn =
          only != null
              && only.operation(it -> it.looks() && it.isPointToPoint()).isPresent()
              && Set.of(circle.getFirst()).containsAll(scene.awaited(only.rank));
      return only != null && isOwn
          ? Optional.of(who(only) + " waits for a message that only it could send.")
          : Optional.empty();
    }
    StringJoiner chain =
        new StringJoiner(", which waits for ", names.of(circle.getFirst()) + " waits for ", "");
    circle.stream().skip(1).limit(MOST_LINKS).forEach(peer -> chain.add(names.of(peer)));
    String rest = circle.size() > MOST_LINKS + 1 ? ", and so on back to " : ", which waits for ";
    boolean allReceive =
        parties.stream()
            .allMatch(it -> it.operation(op -> op.looks() && op.isPointToPoint()).isPresent());
    return Optional.of(
        (allReceive ? "each receives before it sends: " : "")
            + chain
            + rest
            + names.of(circle.getFirst())
            + ".");
  }

  private String who(Party party) {
    return names.of(party.rank.peer());
  }

  private String inCollective(Party party, Statement.Comm collective) {
    return who(party)
        + " is in "
        + new Wording(scene, party.rank).title(party.waiting, collective)
        + at(party.waiting.site());
  }

  private static String call(Party party) {
    return (party.waiting.mode() == Wait.Mode.POLLING ? "a loop" : party.waiting.site().method())
        + at(party.waiting.site());
  }

  static String at(CallSite site) {
    return site.place().isEmpty() ? "" : " at " + Names.printable(site.place());
  }
}
