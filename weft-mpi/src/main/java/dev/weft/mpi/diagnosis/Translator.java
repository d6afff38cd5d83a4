package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Contexts;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.core.Tags;
import dev.weft.mpi.core.Undertaking;
import dev.weft.mpi.report.Envelope;
import dev.weft.mpi.report.Envelope.Role;
import dev.weft.mpi.report.Envelope.Space;
import dev.weft.mpi.report.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the items of one snapshot into MPI's terms, and remembers which communicators they use. */
final class Translator {
  private static final int MOST_IDLE_COMMS = 128;

  private final Contexts contexts;
  private final List<Context> all;
  private final Set<Context> used = new LinkedHashSet<>();

  /** For each routine, one of the operations for which it waits. */
  private final Map<Routine, Snapshot.Item> awaited = new HashMap<>();

  Translator(Contexts contexts, Snapshot snapshot) {
    this.contexts = contexts;
    all = contexts.all();
    for (Snapshot.Item item : snapshot.pending()) {
      if (item.routine() != null) {
        awaited.putIfAbsent(item.routine(), item);
      }
    }
  }

  List<Envelope> first(int most, List<Snapshot.Item> items) {
    List<Envelope> envelopes = new ArrayList<>();
    for (Snapshot.Item item : items.subList(0, Math.min(most, items.size()))) {
      envelopes.add(of(item));
    }
    return envelopes;
  }

  Envelope of(Snapshot.Item item) {
    if (item.role() == Snapshot.Role.ROUTINE) {
      return item.routine() instanceof Undertaking work
          ? of(work, awaited.get(item.routine()))
          : Recovery.isAgreement(item) ? ofAgreement(item) : unknown(Envelope.ANY);
    } else if (item.role() == Snapshot.Role.ACCESS) {
      return unknown(item.peer());
    }
    Context context =
        item.role() == Snapshot.Role.SEND
            ? contexts.ofSend(item.peer(), item.tag())
            : contexts.ofArrival(item.tag());
    Space space = spaceOf(item, context);
    return new Envelope(
        roleOf(item),
        space,
        keyOf(context),
        item.peer(),
        item.ignore() == 0 ? Tags.tag(item.tag()) : Envelope.ANY,
        item.signature(),
        item.length(),
        !item.isUnmatched() || space == Space.OTHER);
  }

  /**
   * Work that waits for no message is a task's, whose own wait decides, or a window's that is due.
   */
  private Envelope of(Undertaking work, Snapshot.@Nullable Item part) {
    Context context = work.context();
    boolean isWindow = work.equals(context.server());
    Space space = isWindow ? Space.ACCESS : part != null ? Space.REQUEST : Space.OTHER;
    if (context.purpose() == Kind.POOL) {
      space = Space.TASK;
    }
    return new Envelope(
        Role.WORK,
        space,
        keyOf(context),
        Envelope.ANY,
        part == null ? 0 : Tags.tag(part.tag()),
        work.signature(),
        0,
        isWindow && part == null);
  }

  /** It is never a part of a proof, since any death could end it. */
  private Envelope ofAgreement(Snapshot.Item item) {
    return new Envelope(
        Role.WORK,
        Space.AGREEMENT,
        keyOf(contexts.ofArrival(item.tag())),
        Envelope.ANY,
        Tags.tag(item.tag()),
        item.signature(),
        0,
        /* isMoving= */ true);
  }

  static Envelope unknown(long peer) {
    return new Envelope(
        Role.WORK, Space.OTHER, Envelope.UNKNOWN, peer, 0, 0, 0, /* isMoving= */ true);
  }

  private long keyOf(@Nullable Context context) {
    if (context == null) {
      return Envelope.UNKNOWN;
    }
    used.add(context);
    return context.key();
  }

  private static Role roleOf(Snapshot.Item item) {
    return switch (item.role()) {
      case SEND -> (item.flags() & Engine.SYNCHRONOUS) == 0 ? Role.SEND : Role.SYNCHRONOUS_SEND;
      case RECEIVE -> Role.RECEIVE;
      case PROBE -> Role.PROBE;
      case MESSAGE -> Role.MESSAGE;
      case ACCESS, ROUTINE -> Role.WORK;
    };
  }

  private static Space spaceOf(Snapshot.Item item, @Nullable Context context) {
    Kind purpose = context == null ? null : context.purpose();
    if ((item.flags() & Engine.UNTAGGED) != 0) {
      if (context == null || purpose != Kind.WINDOW) {
        return Space.OTHER;
      }
      return item.routine() == null
          ? Space.HANDSHAKE
          : item.routine().equals(context.server()) ? Space.ACCESS : Space.OTHER;
    } else if (Tags.isPointToPoint(item.tag())) {
      return purpose == Kind.FILE
          ? Space.FILE
          : purpose == Kind.POOL ? Space.TASK : Space.POINT_TO_POINT;
    }
    return Tags.isBlocking(item.tag())
        ? Space.COLLECTIVE
        : Tags.isOfRequest(item.tag()) ? Space.REQUEST : Space.SIDE;
  }

  /**
   * Those in use, and of the others the oldest, in whose collectives other ranks may be waiting.
   */
  List<Statement.Comm> comms() {
    Set<Context> listed = new LinkedHashSet<>(used);
    int most = listed.size() + MOST_IDLE_COMMS;
    for (Context context : all) {
      if (listed.size() < most && !context.isFreed()) {
        listed.add(context);
      }
    }
    List<Statement.Comm> comms = new ArrayList<>();
    for (Context context : listed) {
      Context.Standing standing = context.standing();
      comms.add(
          new Statement.Comm(
              context.key(),
              context.name(),
              context.members().toRuns(),
              context.lowSize(),
              context.purpose() != null,
              standing.entered(),
              standing.last(),
              context.agreements()));
    }
    return comms;
  }

  List<Statement.Lock> locks() {
    List<Statement.Lock> locks = new ArrayList<>();
    for (Context context : all) {
      Undertaking server = context.server();
      Undertaking.Lock lock = server == null ? null : server.contestedLock();
      if (lock != null) {
        locks.add(
            new Statement.Lock(keyOf(context), lock.isExclusive(), lock.holders(), lock.waiting()));
      }
    }
    return locks;
  }
}
