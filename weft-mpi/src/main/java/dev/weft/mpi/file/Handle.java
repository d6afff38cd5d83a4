package dev.weft.mpi.file;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Recovery;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a rank holds of an open file. */
final class Handle {
  /** A view, and this rank's pointer as a position in it. They change together. */
  record Cursor(View view, AtomicLong pointer) {}

  final Opening opening;
  final Team team;
  final Storage storage;
  final Board board;
  final Turns turns;

  volatile Cursor cursor;
  volatile boolean isAtomic;
  volatile boolean isClosed;

  /** Collective. The leader goes first, so that it alone creates the file. */
  static Handle open(Context parent, Supplier<Opening> request) {
    parent.checkInter(false);
    Team team = new Team(parent);
    return Recovery.jointly(team.context, Kind.FILE, () -> open(team, request), Handle::abandon);
  }

  private void abandon() {
    board.close();
    storage.close();
  }

  private static Handle open(Team team, Supplier<Opening> request) {
    Agreement agreement = new Agreement(team, Agreement.Purpose.OPEN);
    Opening opening = agreement.reach(request, it -> new long[] {it.code()});
    agreement.checkSame(0, "modes", Opening::describe);
    Storage storage = null;
    try {
      if (team.leads()) {
        storage = agreement.tryFor(() -> Storage.open(opening, /* isFirst= */ true));
      }
      agreement.reach();
      if (!team.leads()) {
        storage = agreement.tryFor(() -> Storage.open(opening, /* isFirst= */ false));
      }
      agreement.reach();
      return new Handle(opening, team, Objects.requireNonNull(storage), agreement);
    } catch (MpiException failure) {
      if (storage != null) {
        agreement.attempt(storage::close);
      }
      throw failure;
    }
  }

  /** Nothing is truncated until every rank has the file open. */
  private Handle(Opening opening, Team team, Storage storage, Agreement agreement) {
    this.opening = opening;
    this.team = team;
    this.storage = storage;
    long start =
        agreement.byLeader(
            () -> {
              if (opening.has(Mode.TRUNCATE)) {
                storage.resize(0);
              }
              return opening.has(Mode.APPEND) ? storage.size() : 0;
            });
    board = new Board(team, agreement, start);
    turns = new Turns(team.context);
    cursor = new Cursor(View.ofAllBytes(), new AtomicLong(start));
  }

  /** Makes a call on the open file, and gives its errors their subject. */
  <T extends @Nullable Object> T call(Supplier<T> work) {
    return Faults.reported(
        team.context.local().errors(),
        () -> {
          team.context.local().checkOpen();
          if (isClosed) {
            throw Faults.of(ErrorClass.FILE, "uses " + opening + ", which has been closed");
          }
          return work.get();
        });
  }

  /** Like {@link #call}, where one thread at a time may be. */
  <T extends @Nullable Object> T collectively(Supplier<T> work) {
    return call(() -> turns.take(work));
  }

  /** Does work on the file, under its lock if that is asked for and anybody could be writing. */
  long guarded(boolean atomically, LongSupplier work) {
    return needsLock(atomically) ? board.exclusively(work) : work.getAsLong();
  }

  boolean needsLock(boolean atomically) {
    return atomically && opening.has(Mode.WRITE);
  }

  void checkAllows(boolean writing) {
    if (writing && !opening.has(Mode.WRITE)) {
      throw Faults.of(
          ErrorClass.READ_ONLY, "cannot change " + opening + ", which is open for reading only");
    }
    if (!writing && !opening.has(Mode.READ)) {
      throw Faults.of(
          ErrorClass.ACCESS, "cannot read " + opening + ", which is open for writing only");
    }
  }

  void checkRandomAccess() {
    if (opening.has(Mode.SEQUENTIAL)) {
      throw Faults.of(
          ErrorClass.UNSUPPORTED,
          "needs random access, but " + opening + " is open for sequential access");
    }
  }
}
