package dev.weft.mpi.file;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.file.Agreement.Purpose;
import dev.weft.mpi.type.Element;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator have open. A collective call takes its arguments from a
 * supplier where a face may refuse them, and an error at one rank is thrown at all.
 */
public final class OpenFile {
  /** What an index counts from. */
  public enum Origin {
    START,
    POINTER,
    END
  }

  private final Handle file;
  private final Accesses accesses;

  private OpenFile(Handle file) {
    this.file = file;
    accesses = new Accesses(file);
  }

  /** Collective. */
  public static OpenFile open(Context parent, Supplier<Opening> request) {
    return new OpenFile(
        Faults.reported(parent.local().errors(), () -> Handle.open(parent, request)));
  }

  public static void delete(Errors errors, Supplier<Path> path) {
    try {
      Storage.delete(path.get());
    } catch (MpiException deferred) {
      throw errors.of(deferred);
    }
  }

  public Accesses accesses() {
    return accesses;
  }

  /** The ranks. Like most calls, it refuses a file that is closed. */
  public Members group() {
    return file.call(file.team.context::group);
  }

  public boolean isClosed() {
    return file.isClosed;
  }

  // The size.

  public long size() {
    return file.call(() -> file.guarded(file.isAtomic, file.storage::size));
  }

  /** Collective. */
  public void resize(long bytes) {
    changeSize(Purpose.RESIZE, bytes, file.storage::resize);
  }

  /** Collective. */
  public void preallocate(long bytes) {
    changeSize(Purpose.PREALLOCATE, bytes, file.storage::preallocate);
  }

  private void changeSize(Purpose purpose, long bytes, LongConsumer change) {
    LongSupplier step =
        () -> {
          change.accept(bytes);
          return bytes;
        };
    collectively(
        purpose,
        agreement -> {
          agreement.attempt(
              () -> {
                file.checkAllows(/* writing= */ true);
                file.checkRandomAccess();
                View.checkOffset(bytes, "a size");
              });
          file.turns.awaitIndependent();
          agreement.reach(bytes);
          agreement.checkSame(0, "size", Long::toString);
          agreement.byLeader(() -> file.guarded(file.isAtomic, step));
        });
  }

  // The view and the pointers.

  public View view() {
    return file.call(() -> file.cursor.view());
  }

  /**
   * Sets both pointers to 0. Collective.
   *
   * @param fromSharedPointer whether the view starts there, and not at its own displacement
   */
  public void setView(Supplier<View> request, boolean fromSharedPointer) {
    collectively(
        Purpose.VIEW,
        agreement -> {
          View view =
              agreement.reach(
                  () -> checked(request.get(), fromSharedPointer),
                  it ->
                      new long[] {
                        it.etypeBytes(), it.swapsBytes() ? 1 : 0, fromSharedPointer ? 1 : 0
                      });
          agreement.checkSame(0, "size of etype", Element.BYTE::count);
          agreement.checkSame(1, "representation", swaps -> swaps == 0 ? "the native" : "another");
          agreement.checkSame(
              2, "kind of displacement", shared -> shared == 0 ? "a number" : "the current one");
          if (fromSharedPointer) {
            View old = file.cursor.view();
            view = view.from(agreement.byLeader(() -> old.checkedOffsetOf(file.board.advance(0))));
          }
          agreement.byLeader(() -> file.board.point(0));
          file.cursor = new Handle.Cursor(view, new AtomicLong());
        });
  }

  private View checked(View view, boolean fromSharedPointer) {
    if (fromSharedPointer && !file.opening.has(Mode.SEQUENTIAL)) {
      throw Faults.of(
          ErrorClass.ARGUMENT,
          "can start a view at the current displacement only in a file that is open for sequential access");
    }
    if (file.opening.has(Mode.WRITE)) {
      view.checkWritable();
    }
    return view;
  }

  /** Where in the file the etype with an index starts. */
  public long byteOffset(long index) {
    View view = view();
    return file.call(() -> view.checkedOffsetOf(view.positionOf(index)));
  }

  /** The index of the first etype that starts at or after the end of the file. */
  public long end() {
    View view = view();
    return view.indexOf(view.positionAfter(size()));
  }

  public long index() {
    return file.call(
        () -> {
          file.checkRandomAccess();
          Handle.Cursor cursor = file.cursor;
          return cursor.view().indexOf(cursor.pointer().get());
        });
  }

  public void seek(long index, Supplier<Origin> origin) {
    file.call(
        () -> {
          file.checkRandomAccess();
          Origin from = origin.get();
          return file.cursor.pointer().updateAndGet(old -> target(index, from, old));
        });
  }

  public long sharedIndex() {
    return file.call(() -> file.cursor.view().indexOf(file.board.advance(0)));
  }

  /** Collective. */
  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  public void seekShared(long index, Supplier<Origin> origin) {
    collectively(
        Purpose.SEEK,
        agreement -> {
          agreement.attempt(file::checkRandomAccess);
          Origin from = agreement.reach(origin, it -> new long[] {index, it.ordinal()});
          agreement.checkSame(0, "offset", Long::toString);
          agreement.checkSame(1, "origin", code -> Origin.values()[(int) code].name());
          agreement.byLeader(() -> file.board.point(target(index, from, file.board.advance(0))));
        });
  }

  private long target(long index, Origin origin, long pointer) {
    View view = file.cursor.view();
    long base =
        switch (origin) {
          case START -> 0;
          case POINTER -> view.indexOf(pointer);
          case END -> end();
        };
    // A sum that overflows is negative, and so is refused too.
    return view.positionOf(base + index);
  }

  // Consistency.

  public boolean isAtomic() {
    return file.call(() -> file.isAtomic);
  }

  /** Collective. */
  public void setAtomic(boolean atomic) {
    collectively(
        Purpose.ATOMICITY,
        agreement -> {
          file.turns.awaitIndependent();
          agreement.reach(atomic ? 1 : 0);
          agreement.checkSame(0, "flag", flag -> String.valueOf(flag != 0));
          file.isAtomic = atomic;
        });
  }

  /** Collective. It returns once every rank's writes are on the disk. */
  public void sync() {
    collectively(
        Purpose.SYNC,
        agreement -> {
          file.turns.awaitIndependent();
          agreement.attempt(file.storage::sync);
          agreement.reach();
        });
  }

  /** Collective. It waits for this rank's requests, and the file is closed even if it throws. */
  public void close() {
    collectively(
        Purpose.CLOSE,
        agreement -> {
          file.isClosed = true;
          file.turns.awaitIndependent();
          agreement.attempt(file.storage::close);
          int leader;
          try {
            leader = agreement.finish(agreement::outwait);
          } finally {
            file.board.close();
          }
          if (file.opening.has(Mode.DELETE_ON_CLOSE)) {
            if (file.team.rank() == leader) {
              agreement.attempt(() -> Storage.delete(file.opening.path()));
            }
            agreement.finish(agreement::reach);
          }
        });
  }

  private void collectively(Purpose purpose, Consumer<Agreement> work) {
    file.<@Nullable Void>collectively(
        () -> {
          file.turns.awaitEarlier();
          work.accept(new Agreement(file.team, purpose));
          return null;
        });
  }
}
