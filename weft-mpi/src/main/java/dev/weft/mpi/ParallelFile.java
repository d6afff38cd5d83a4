package dev.weft.mpi;

import static dev.weft.mpi.file.FileAccess.Place.EXPLICIT;
import static dev.weft.mpi.file.FileAccess.Place.ORDERED;
import static dev.weft.mpi.file.FileAccess.Place.OWN;
import static dev.weft.mpi.file.FileAccess.Place.SHARED;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Duty;
import dev.weft.mpi.file.Accesses;
import dev.weft.mpi.file.FileAccess;
import dev.weft.mpi.file.Mode;
import dev.weft.mpi.file.OpenFile;
import dev.weft.mpi.file.Opening;
import dev.weft.mpi.file.View;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.Set;

/**
 * A file that the ranks of a communicator read and write together. Each sees it through a {@link
 * FileView}, at first all of its bytes, and an <em>index</em> counts that view's etypes.
 *
 * {@snippet :
 * try (ParallelFile file = ParallelFile.open(world, path, CREATE, WRITE)) {
 *   file.setView(FileView.of(Datatype.DOUBLE, Datatype.DOUBLE.subarray(whole, mine, corner)));
 *   file.writeAll(Data.of(block));
 * }
 * }
 *
 * <p>An access starts at an index, at this rank's pointer, or at the pointer that the ranks share.
 * A pointer moves when the call is made, by all that was asked for. A read returns how many whole
 * elements of its data it filled, which is fewer only at the end of the file. Data must be of the
 * etype's primitive, unless either is of bytes or of mixed primitives.
 *
 * <p>Methods whose names end in {@code All} or {@code Ordered} are collective, and so are those
 * that say so. Every rank must call them in the same order, one thread at a time, and an error at
 * one rank is thrown at all. Any thread may call the others at any time.
 */
public final class ParallelFile implements AutoCloseable {
  private final OpenFile file;
  private final Duty duty;
  private final Accesses accesses;
  private volatile FileView view = FileView.of(Datatype.BYTE);

  private ParallelFile(Context context, OpenFile file) {
    duty = context.local().checks().ledger().openFile();
    this.file = file;
    accesses = file.accesses();
  }

  /**
   * Opens a file. Collective: the ranks name the same file and pass the same options.
   *
   * @param options any of {@link StandardOpenOption}; none means {@code READ}. {@code APPEND}
   *     starts the pointers at the end, and does not keep them there.
   */
  public static ParallelFile open(Communicator ranks, Path path, OpenOption... options) {
    Context context = Arguments.required(ranks, ErrorClass.COMMUNICATOR, "a communicator").context;
    return new ParallelFile(
        context,
        OpenFile.open(
            context,
            () ->
                new Opening(
                    Arguments.required(path, ErrorClass.BAD_FILE, "a path"), modesOf(options))));
  }

  // At an index.

  /** Reads from an index on. */
  public long readAt(long index, Data data) {
    return accesses.run(reading(EXPLICIT, index, data), Status.FACTORY).count();
  }

  /** Writes from an index on. */
  public void writeAt(long index, Data data) {
    accesses.run(writing(EXPLICIT, index, data), Status.FACTORY);
  }

  /** A collective {@link #readAt}. */
  public long readAtAll(long index, Data data) {
    return accesses.runAll(reading(EXPLICIT, index, data), Status.FACTORY).count();
  }

  /** A collective {@link #writeAt}, which is much faster where the views interleave finely. */
  public void writeAtAll(long index, Data data) {
    accesses.runAll(writing(EXPLICIT, index, data), Status.FACTORY);
  }

  /** Starts a {@link #readAt}. */
  public Request ireadAt(long index, Data data) {
    return new Request(accesses.start(reading(EXPLICIT, index, data)));
  }

  /** Starts a {@link #writeAt}. */
  public Request iwriteAt(long index, Data data) {
    return new Request(accesses.start(writing(EXPLICIT, index, data)));
  }

  /** Starts a {@link #readAtAll}. */
  public Request ireadAtAll(long index, Data data) {
    return new Request(accesses.startAll(reading(EXPLICIT, index, data)));
  }

  /** Starts a {@link #writeAtAll}. */
  public Request iwriteAtAll(long index, Data data) {
    return new Request(accesses.startAll(writing(EXPLICIT, index, data)));
  }

  // At this rank's pointer.

  /** Reads at this rank's pointer. */
  public long read(Data data) {
    return accesses.run(reading(OWN, 0, data), Status.FACTORY).count();
  }

  /** Writes at this rank's pointer. */
  public void write(Data data) {
    accesses.run(writing(OWN, 0, data), Status.FACTORY);
  }

  /** A collective {@link #read}. */
  public long readAll(Data data) {
    return accesses.runAll(reading(OWN, 0, data), Status.FACTORY).count();
  }

  /** A collective {@link #write}, which is much faster where the views interleave finely. */
  public void writeAll(Data data) {
    accesses.runAll(writing(OWN, 0, data), Status.FACTORY);
  }

  /** Starts a {@link #read}. */
  public Request iread(Data data) {
    return new Request(accesses.start(reading(OWN, 0, data)));
  }

  /** Starts a {@link #write}. */
  public Request iwrite(Data data) {
    return new Request(accesses.start(writing(OWN, 0, data)));
  }

  /** Starts a {@link #readAll}. */
  public Request ireadAll(Data data) {
    return new Request(accesses.startAll(reading(OWN, 0, data)));
  }

  /** Starts a {@link #writeAll}. */
  public Request iwriteAll(Data data) {
    return new Request(accesses.startAll(writing(OWN, 0, data)));
  }

  /** The index of this rank's pointer. */
  public long position() {
    return file.index();
  }

  /** Moves this rank's pointer to an index. */
  public void seek(long index) {
    file.seek(index, () -> OpenFile.Origin.START);
  }

  // At the shared pointer, which needs every rank to have the same view.

  /** Reads what no other access at the shared pointer does. */
  public long readShared(Data data) {
    return accesses.run(reading(SHARED, 0, data), Status.FACTORY).count();
  }

  /** Writes in one piece where no other access at the shared pointer does. */
  public void writeShared(Data data) {
    accesses.run(writing(SHARED, 0, data), Status.FACTORY);
  }

  /** Reads at the shared pointer, as if the ranks did so in order. */
  public long readOrdered(Data data) {
    return accesses.runAll(reading(ORDERED, 0, data), Status.FACTORY).count();
  }

  /** Writes at the shared pointer, as if the ranks did so in order. */
  public void writeOrdered(Data data) {
    accesses.runAll(writing(ORDERED, 0, data), Status.FACTORY);
  }

  /** Starts a {@link #readShared}. */
  public Request ireadShared(Data data) {
    return new Request(accesses.start(reading(SHARED, 0, data)));
  }

  /** Starts a {@link #writeShared}. */
  public Request iwriteShared(Data data) {
    return new Request(accesses.start(writing(SHARED, 0, data)));
  }

  /** The index of the shared pointer. */
  public long sharedPosition() {
    return file.sharedIndex();
  }

  /** Moves the shared pointer to an index. Collective. */
  public void seekShared(long index) {
    file.seekShared(index, () -> OpenFile.Origin.START);
  }

  // The file as a whole.

  /** What this rank sees. */
  public FileView view() {
    return view;
  }

  /**
   * Changes what this rank sees, and sets both pointers to 0. Collective: the ranks' views may
   * differ, but not in their byte order or the size of their etype.
   */
  public void setView(FileView view) {
    file.setView(() -> checked(view), /* fromSharedPointer= */ false);
    this.view = view;
  }

  /** Where in the file the etype with an index starts. */
  public long byteOffset(long index) {
    return file.byteOffset(index);
  }

  /** The index of the first etype that starts at or after the end of the file. */
  public long end() {
    return file.end();
  }

  /** The bytes in the file. */
  public long size() {
    return file.size();
  }

  /** Cuts the file, or extends it with zeros. The pointers stay. Collective. */
  public void setSize(long bytes) {
    file.resize(bytes);
  }

  /** Reserves room on the disk for the first bytes, and extends the file to them. Collective. */
  public void preallocate(long bytes) {
    file.preallocate(bytes);
  }

  /** Whether accesses are atomic. At first they are not. */
  public boolean isAtomic() {
    return file.isAtomic();
  }

  /** Makes each access seem to happen at one instant, to every thread of every rank. Collective. */
  public void setAtomic(boolean atomic) {
    file.setAtomic(atomic);
  }

  /** Returns once every rank's writes are on the disk. Collective. */
  public void sync() {
    file.sync();
  }

  /**
   * Returns once every rank has finished its requests and closed the file. Collective. Any other
   * collective call on the file that a rank makes meanwhile fails. Closing again does nothing.
   */
  @Override
  public void close() {
    duty.discharge();
    if (!file.isClosed()) {
      file.close();
    }
  }

  private static FileAccess reading(FileAccess.Place place, long index, Data data) {
    return FileAccess.read(place, index, operand -> Data.bind(operand, data));
  }

  private static FileAccess writing(FileAccess.Place place, long index, Data data) {
    return FileAccess.write(place, index, operand -> Data.bind(operand, data));
  }

  private static View checked(FileView view) {
    return new View(
        Arguments.required(view, "a view").byteDisplacement(),
        Datatype.mapOf(view.etype()),
        Datatype.mapOf(view.filetype()),
        Arguments.required(view.order(), "a byte order"));
  }

  private static Set<Mode> modesOf(OpenOption[] options) {
    Set<Mode> modes = EnumSet.noneOf(Mode.class);
    for (OpenOption option : Arguments.listOf(options, ErrorClass.ACCESS_MODE, "an option")) {
      if (!(option instanceof StandardOpenOption standard)) {
        throw Arguments.refusal(ErrorClass.ACCESS_MODE, "does not know the option " + option);
      }
      modes.addAll(
          switch (standard) {
            case READ -> Set.of(Mode.READ);
            case WRITE -> Set.of(Mode.WRITE);
            case APPEND -> Set.of(Mode.WRITE, Mode.APPEND);
            case TRUNCATE_EXISTING -> Set.of(Mode.TRUNCATE);
            case CREATE -> Set.of(Mode.CREATE);
            case CREATE_NEW -> Set.of(Mode.CREATE, Mode.EXCLUSIVE);
            case DELETE_ON_CLOSE -> Set.of(Mode.DELETE_ON_CLOSE);
            case SYNC -> Set.of(Mode.SYNC);
            case DSYNC -> Set.of(Mode.DSYNC);
            case SPARSE -> Set.of();
          });
    }
    if (!modes.contains(Mode.WRITE)) {
      modes.add(Mode.READ);
    }
    return modes;
  }
}
