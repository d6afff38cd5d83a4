package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Observer;
import dev.weft.fabric.engine.Surroundings;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.Lineage;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What this rank knows of other processes: how to reach each, and what to call it. */
public final class Acquaintances implements Surroundings {
  private static final String ADDRESS_KEY = "address";

  /**
   * All that must be passed on to introduce a process.
   *
   * @param family the id of the first job of its launcher
   * @param address its {@link Card}
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Contact(int family, byte[] address) {}

  private final Bootstrap bootstrap;
  private final Bootstrap.Place place;
  private final int family;
  private Observer observer = Observer.NONE;
  private LongPredicate isLinked = _ -> false;

  /** Every member of another job that has ever been in a communicator with this rank. */
  private final Map<Long, Contact> strangers = new ConcurrentHashMap<>();

  private final boolean survives;

  /** In a job that survives: the peers that have gone, and whether each has died. */
  private final Map<Long, Boolean> fates = new ConcurrentHashMap<>();

  /** The deaths that this rank has seen for itself, until they are passed on. */
  private final Queue<Long> witnessed = new ConcurrentLinkedQueue<>();

  private volatile Runnable deathBell = () -> {};

  Acquaintances(Bootstrap bootstrap, boolean survives) {
    this.survives = survives;
    this.bootstrap = bootstrap;
    place = bootstrap.place();
    family = place.job() - place.lineage().number() + Lineage.FIRST;
  }

  /** Publishes this rank's address, and returns once every rank of its job has. */
  void announce(byte[] address) throws IOException {
    bootstrap.put(
        ADDRESS_KEY, new Card(hostOf(PeerId.of(place.job(), place.rank())), address).encode());
    bootstrap.fence();
  }

  Contact contactOf(long peer) throws IOException {
    if (isOfOwnJob(peer)) {
      return askLauncher(place.lineage().number(), PeerId.index(peer));
    }
    Contact contact = strangers.get(peer);
    if (contact == null) {
      throw new IOException("its address is not known");
    }
    return contact;
  }

  void meet(long peer, Contact contact) {
    if (!isOfOwnJob(peer)) {
      strangers.putIfAbsent(peer, contact);
    }
  }

  /** Meets a rank of another job of this family, which needs no introduction, and returns it. */
  public long meetRelative(int job, int rank) throws IOException {
    long peer = PeerId.of(family + job - Lineage.FIRST, rank);
    meet(peer, askLauncher(job, rank));
    return peer;
  }

  private Contact askLauncher(int job, int rank) throws IOException {
    return new Contact(family, bootstrap.get(job, rank, ADDRESS_KEY));
  }

  boolean isOfOwnJob(long peer) {
    return PeerId.job(peer) == place.job();
  }

  /** The number of a peer's job, if that is known to be of this family. */
  private OptionalInt jobOf(long peer) {
    Contact contact = strangers.get(peer);
    return isOfOwnJob(peer) || (contact != null && contact.family == family)
        ? OptionalInt.of(PeerId.job(peer) - family + Lineage.FIRST)
        : OptionalInt.empty();
  }

  /** Such as "rank 1", "rank 1 of job 2" or "rank 1 of another launcher's job". */
  public String name(long peer) {
    int rank = PeerId.index(peer);
    if (isOfOwnJob(peer)) {
      return Lineage.name(place.lineage().number(), rank);
    }
    OptionalInt job = jobOf(peer);
    String stranger = strangers.containsKey(peer) ? "another launcher's job" : "another job";
    return "rank " + rank + " of " + (job.isPresent() ? "job " + job.getAsInt() : stranger);
  }

  /** As {@link #name}, and such as "rank 1 on bee" if its family spans hosts. */
  public String nameWithHost(long peer) {
    String host = hostOf(peer);
    return name(peer) + (host.isEmpty() ? "" : " on " + host);
  }

  /** The name of a peer's host, or nothing if its family has only one. It asks nobody. */
  public String hostOf(long peer) {
    if (isOfOwnJob(peer)) {
      return place.hosts().nameOfHost(PeerId.index(peer));
    }
    Contact contact = strangers.get(peer);
    try {
      return contact == null ? "" : Card.decode(contact.address).host();
    } catch (IOException garbled) {
      return "";
    }
  }

  /** Comes before the engine is made. */
  void observeWith(Tracing tracing) {
    observer = tracing;
    isLinked = tracing::isLinked;
  }

  @Override
  public Observer observer() {
    return observer;
  }

  /** Whether this rank could make the first contact with a peer. */
  public boolean knows(long peer) {
    return isOfOwnJob(peer) || strangers.containsKey(peer);
  }

  @Override
  public byte[] addressOf(long peer) throws IOException {
    return Card.decode(contactOf(peer).address).address();
  }

  /** This launcher cannot see a stranger die, and a receive from any source would not tell. */
  @Override
  public void onLoss(long peer, String detail) {
    OptionalInt job = jobOf(peer);
    if (survives) {
      if (hasDied(peer, /* ifStranger= */ true)) {
        deathBell.run();
      }
    } else if (job.isPresent()) {
      // A first contact also fails with a rank that has closed, and only Weft's launcher knows
      // which.
      if (!bootstrap.isForeign() || isLinked.test(peer)) {
        bootstrap.suspect(job.getAsInt(), PeerId.index(peer), detail);
      }
    } else {
      bootstrap.note(nameWithHost(peer) + " has gone or cannot be reached");
    }
  }

  /** Whether an operation has failed for a death, in a job that survives. */
  boolean isDeath(Failure failure) {
    return survives
        && switch (failure.kind()) {
          // A link also looks closed between its peer's death and the last frame from it.
          case PEER_CLOSED -> hasDied(failure.peer(), /* ifStranger= */ false);
          case PEER_DIED, PEER_LEFT, UNREACHABLE -> hasDied(failure.peer(), /* ifStranger= */ true);
          default -> false;
        };
  }

  /** For a peer that has gone. The answer for a rank of another launcher has to be given. */
  private boolean hasDied(long peer, boolean ifStranger) {
    Boolean known = fates.get(peer);
    if (known != null) {
      return known;
    }
    OptionalInt job = jobOf(peer);
    boolean died =
        job.isPresent() ? bootstrap.hasDied(job.getAsInt(), PeerId.index(peer)) : ifStranger;
    if (died) {
      witnessed.add(peer);
    }
    if (died || job.isPresent()) {
      fates.putIfAbsent(peer, died);
    }
    return died;
  }

  /** Has a bell rung, under the engine's lock, when a link has been lost to a death. */
  void onDeath(Runnable bell) {
    deathBell = bell;
  }

  @Nullable Long takeDeath() {
    return witnessed.poll();
  }

  void knowDead(long peer) {
    fates.put(peer, true);
  }

  /** In a job that survives, true unless the launcher has said that the peer closed its session. */
  public boolean mayHaveDied(long peer) {
    return survives && fates.getOrDefault(peer, true);
  }

  boolean isKnownDead(long peer) {
    return fates.getOrDefault(peer, false);
  }

  @Override
  public void onFault(long peer, String what) {
    bootstrap.abort(1, "gave up, because " + nameWithHost(peer) + " " + what);
  }
}
