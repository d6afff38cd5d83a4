package dev.weft.mpi.file;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.file.Agreement.Purpose;
import dev.weft.mpi.file.FileAccess.Place;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.function.LongSupplier;

/**
 * The reads and writes of an open file: independent or collective, blocking or not. A pointer moves
 * when the call is made, and by all that was asked for.
 */
public final class Accesses {
  // What a rank says of its piece. The ranks aggregate if the greatest of these is FINE.
  private static final long COARSE = 0;
  private static final long FINE = 1;
  private static final long OUT_OF_ORDER = 2;

  private final Handle file;

  Accesses(Handle file) {
    this.file = file;
  }

  public <S> S run(FileAccess access, StatusFactory<S> statuses) {
    return file.call(
        () -> {
          Piece piece = prepare(access, /* outlivesCall= */ false);
          return finish(access, piece, () -> alone(piece), statuses);
        });
  }

  public Transfer start(FileAccess access) {
    return file.call(
        () -> {
          Piece piece = prepare(access, /* outlivesCall= */ true);
          return file.turns.start(piece.payload().type(), () -> alone(piece));
        });
  }

  public <S> S runAll(FileAccess access, StatusFactory<S> statuses) {
    return file.collectively(
        () -> {
          file.turns.awaitEarlier();
          Agreement agreement = agreementOn(access);
          Piece piece = prepareAll(access, /* outlivesCall= */ false, agreement);
          return finish(access, piece, () -> together(agreement, piece), statuses);
        });
  }

  /** An ordered access waits for the other ranks to start theirs. No other waits for anything. */
  public Transfer startAll(FileAccess access) {
    return file.collectively(
        () -> {
          Agreement agreement = agreementOn(access);
          Piece piece = prepareAll(access, /* outlivesCall= */ true, agreement);
          return file.turns.startNext(piece.payload().type(), () -> together(agreement, piece));
        });
  }

  private Agreement agreementOn(FileAccess access) {
    return new Agreement(file.team, access.writes() ? Purpose.WRITE : Purpose.READ);
  }

  /** A rank whose arguments are refused still takes part, so that the others learn of it. */
  private Piece prepareAll(FileAccess access, boolean outlivesCall, Agreement agreement) {
    if (access.place() == Place.ORDERED) {
      return lineUp(access, outlivesCall);
    }
    try {
      return prepare(access, outlivesCall);
    } catch (MpiException refusal) {
      agreement.fail(refusal);
      if (outlivesCall) {
        file.turns.startNext(
            TypeMap.of(Element.BYTE),
            () -> {
              agreement.reach();
              return 0;
            });
      } else {
        agreement.reach();
      }
      throw refusal;
    }
  }

  private Piece prepare(FileAccess access, boolean outlivesCall) {
    file.checkAllows(access.writes());
    if (access.place() == Place.EXPLICIT || access.place() == Place.OWN) {
      file.checkRandomAccess();
    }
    Operand memory = new Operand(Errors.deferred(), new Span(), /* written= */ !access.writes());
    access.binder().accept(memory);
    if (outlivesCall) {
      memory.checkOutlivesCall();
    }
    Handle.Cursor cursor = file.cursor;
    View view = cursor.view();
    long length = memory.length();
    view.checkWholeEtypes(length);
    if (length > 0 && file.team.context.local().checksTypes()) {
      view.checkHolds(memory.type());
    }
    Piece piece =
        new Piece(access.writes(), view, 0, new Payload(memory, view.swapsBytes()), file.isAtomic);
    view.endOf(0, length);
    return piece.at(
        switch (access.place()) {
          case EXPLICIT -> view.positionOf(access.index());
          case OWN -> cursor.pointer().getAndUpdate(position -> view.endOf(position, length));
          case SHARED -> file.board.advance(length);
          case ORDERED -> 0;
        });
  }

  /** Moves the shared pointer past every rank's data, and places this rank's. */
  private Piece lineUp(FileAccess access, boolean outlivesCall) {
    file.turns.awaitEarlier();
    Agreement agreement = new Agreement(file.team, Purpose.ORDER);
    Piece piece =
        agreement.reach(
            () -> prepare(access, outlivesCall), it -> new long[] {it.payload().length()});
    long before = agreement.words(0).limit(file.team.rank()).sum();
    long total = agreement.words(0).sum();
    long start = agreement.byLeader(() -> file.board.advance(total));
    return agreement.reach(() -> piece.at(start + before), _ -> new long[0]);
  }

  /** A blocking call that fails leaves this rank's pointer where it was. */
  private <S> S finish(
      FileAccess access, Piece piece, LongSupplier work, StatusFactory<S> statuses) {
    try {
      long bytes = work.getAsLong();
      return statuses.create(
          Context.ANY_SOURCE,
          Context.ANY_TAG,
          bytes,
          piece.payload().type(),
          /* cancelled= */ false);
    } catch (MpiException failure) {
      if (access.place() == Place.OWN) {
        file.cursor.pointer().compareAndSet(piece.end(), piece.position());
      }
      throw failure;
    }
  }

  private long alone(Piece piece) {
    return file.guarded(piece.isAtomic(), () -> piece.moveAlone(file.storage));
  }

  private long together(Agreement agreement, Piece piece) {
    boolean isInOrder = piece.view().isAscending() || piece.payload().length() == 0;
    agreement.reach(
        piece.low(), piece.high(), !isInOrder ? OUT_OF_ORDER : piece.isFine() ? FINE : COARSE);
    if (agreement.words(2).max().orElseThrow() != FINE) {
      return agreement.reach(() -> alone(piece), _ -> new long[0]);
    }
    long reach = agreement.words(1).max().orElseThrow() - agreement.words(0).min().orElseThrow();
    TwoPhase access = new TwoPhase(file.team, agreement, file.storage, piece, reach);
    // The leader holds the lock for all: no round starts without it, and it sees the last one end.
    boolean locks = file.team.leads() && file.needsLock(piece.isAtomic());
    Ticket ticket = locks ? agreement.tryFor(file.board::lock) : null;
    try {
      return access.run();
    } finally {
      if (ticket != null) {
        file.board.unlock(ticket);
      }
    }
  }
}
