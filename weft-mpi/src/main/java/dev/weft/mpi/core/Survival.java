package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.engine.Routines;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.survive.Consensus;
import dev.weft.mpi.survive.Courier;
import dev.weft.mpi.survive.Grapevine;
import dev.weft.mpi.survive.Letter;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A rank's part in a job that survives, from its start to its close. It passes news on and takes
 * part in agreements whatever the application is doing. A job that does not survive has none.
 */
final class Survival extends Routine {
  private final LocalRank local;
  private final Routines routines;
  private final Ward ward = new Ward();

  /** One operation for each thread that waits for a decision. */
  private final Set<Operation> waits = new HashSet<>();

  private @Nullable Protocols protocols;
  private @Nullable Failure end;

  private record Protocols(Courier courier, Grapevine grapevine, Consensus consensus) {}

  Survival(LocalRank local) {
    this.local = local;
    routines = local.engine.routines();
  }

  void start(Members job) {
    local.acquaintances.onDeath(() -> routines.remind(this));
    routines.start(this);
    join(job);
  }

  @Override
  protected Turn resume(Port port) {
    if (protocols == null) {
      Courier courier = new Courier(port);
      protocols =
          new Protocols(
              courier, new Grapevine(local.id, courier), new Consensus(local.id, courier));
    }
    Protocols running = protocols;
    for (Long peer; (peer = local.acquaintances.takeDeath()) != null; ) {
      hear(Letter.ofDeath(peer));
    }
    for (Courier.Delivery next; (next = running.courier.take()) != null; ) {
      if (next.letter().isNews()) {
        hear(next.letter());
      } else {
        running.consensus.onLetter(next.sender(), next.letter());
      }
    }
    end = running.courier.end();
    if (end != null) {
      waits.forEach(routines::endPart);
      waits.clear();
      return Turn.FINISHED;
    }
    running.consensus.advance();
    running.grapevine.advance();
    return Turn.WAITING;
  }

  private Protocols protocols() {
    return Objects.requireNonNull(protocols);
  }

  /** Needs the lock. */
  void hear(Letter news) {
    if (!protocols().grapevine.hear(news)) {
      return;
    }
    if (news.kind() == Letter.Kind.DEATH) {
      bury(news.subject().founder());
    } else {
      ward.onRevocation(news.subject(), news.body()[0]);
    }
    routines.impose(ward);
    routines.remind(this);
  }

  private void bury(long peer) {
    if (peer == local.id) {
      local.abort(1, "has been given up for dead by the other ranks");
    }
    local.acquaintances.knowDead(peer);
    ward.onDeath(peer);
    routines.giveUp(peer);
  }

  boolean isDead(long peer) {
    return local.acquaintances.isKnownDead(peer);
  }

  /**
   * If no member is dead a deadlock can be proven, and the proof sees only what members send each
   * other, so each is told directly. After a death all tend to revoke at once, which would link all
   * pairs.
   */
  void revoke(Health health) {
    change(
        () -> {
          boolean wasSound = health.isSound();
          hear(Letter.ofRevocation(health.subject, local.id));
          if (wasSound) {
            health
                .roster
                .members
                .peers()
                .filter(peer -> peer != local.id)
                .forEach(protocols().grapevine::tell);
          }
        });
  }

  /** Lets news reach a communicator. */
  void admit(Health health) {
    change(
        () -> {
          if (ward.admit(health)) {
            routines.impose(ward);
          }
        });
  }

  /** Shares news with these, each of which does likewise. */
  void join(Members members) {
    change(() -> protocols().grapevine.join(members.peers().toArray()));
  }

  /** Does something under the lock, once all that has been seen is known, and acts on it. */
  <T> T look(Supplier<T> work) {
    routines.wake(this);
    routines.enter(this);
    try {
      return work.get();
    } finally {
      routines.leave();
      routines.wake(this);
    }
  }

  void change(Runnable work) {
    Boolean _ =
        look(
            () -> {
              work.run();
              return true;
            });
  }

  /** Takes part in a communicator's next agreement, which goes on in the background. */
  void cast(Ballot ballot) {
    change(
        () -> {
          Health health = ballot.health;
          if (end == null) {
            long number = ++health.agreements;
            long tag = Tags.of(health.roster.id(health.self), number & Tags.TAG_BITS);
            routines.beginPart(this, ballot.operation, tag, ballot.signature());
            waits.add(ballot.operation);
            protocols()
                .consensus
                .begin(
                    health.subject.agreement(number),
                    health.roster.members.peers().toArray(),
                    ballot);
          }
        });
  }

  /** Needs the lock. */
  void onDecision(Ballot ballot) {
    waits.remove(ballot.operation);
    routines.endPart(ballot.operation);
  }

  /** Waits for the decision, or throws if the session ends first. */
  Ballot.Outcome await(Ballot ballot) {
    local.engine.await(ballot.operation, Platform.FOREVER);
    Ballot.Outcome outcome = ballot.outcome;
    if (outcome == null) {
      throw local.errors.of(look(() -> Objects.requireNonNull(end)));
    }
    return outcome;
  }
}
