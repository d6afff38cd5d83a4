package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Duty;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.file.OpenFile;
import dev.weft.mpi.file.Opening;
import dev.weft.mpi.file.View;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator share. Its errors are thrown until {@link #setErrhandler}
 * says otherwise, and an error in a collective call is thrown at every rank. Offsets count the
 * etypes of the view.
 */
@Face
public final class File extends FileAccesses {
  private final int amode;
  private final Duty duty;

  /** Its types are copies, since the caller may free the ones that it set. */
  private volatile FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");

  private volatile Map<String, String> hints = Map.of();

  /** Opens a file with the {@code MPI.MODE_} bits of {@code amode}. Collective. */
  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, null);
  }

  /** Opens a file, with hints. Collective. */
  public File(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
    super(open(comm, filename, amode));
    this.amode = amode;
    duty = Lifecycle.running().checks().ledger().openFile();
    hints = Info.hints(info);
  }

  private static OpenFile open(Comm comm, String filename, int amode) {
    Context context = Comm.required(comm).context();
    try {
      return OpenFile.open(
          context, () -> new Opening(FileArguments.path(filename), FileArguments.modes(amode)));
    } catch (MpiException failure) {
      throw new MPIException(failure);
    }
  }

  /** Deletes a file. Not collective. */
  public static void delete(String filename) throws MPIException {
    delete(filename, null);
  }

  /** Deletes a file, with hints. Not collective. */
  public static void delete(String filename, @Nullable Info info) throws MPIException {
    try {
      OpenFile.delete(Lifecycle.running().errors(), () -> FileArguments.path(filename));
    } catch (MpiException failure) {
      throw new MPIException(failure);
    }
  }

  /** Waits for this rank's requests on the file, and for every rank. */
  public void close() throws MPIException {
    duty.discharge();
    run(file::close);
  }

  /** The {@code MPI.MODE_} bits with which the file was opened. */
  public int getAMode() throws MPIException {
    checkOpen();
    return amode;
  }

  /** The ranks that opened the file. */
  public Group getGroup() throws MPIException {
    return new Group(handler.guard(file::group));
  }

  /** Adds hints. They are kept for {@link #getInfo}, and none changes what Weft does. */
  public void setInfo(@Nullable Info info) throws MPIException {
    checkOpen();
    hints = Info.merged(hints, info);
  }

  /** A copy of the hints. */
  public Info getInfo() throws MPIException {
    checkOpen();
    return new Info(hints);
  }

  /** What an error on this handle does. */
  public Errhandler getErrhandler() throws MPIException {
    checkOpen();
    return handler.get();
  }

  /** Sets what an error on this handle does. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    checkOpen();
    handler.set(errhandler);
  }

  /** Ends the job with this status if errors are fatal, and otherwise returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    checkOpen();
    handler.call(errorCode);
  }

  /** In bytes. */
  public long getSize() throws MPIException {
    return handler.guard(file::size);
  }

  /** Cuts or extends the file to so many bytes. Collective. */
  public void setSize(long size) throws MPIException {
    run(() -> file.resize(size));
  }

  /** Makes the file at least so many bytes long. Collective. */
  public void preallocate(long size) throws MPIException {
    run(() -> file.preallocate(size));
  }

  /** Sets which parts of the file this rank sees, from {@code disp} bytes on. Collective. */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    setView(disp, etype, filetype, datarep, null);
  }

  /** The displacement is in bytes. */
  public void setView(
      long disp, Datatype etype, Datatype filetype, String datarep, @Nullable Info info)
      throws MPIException {
    boolean isCurrent = disp == MPI.DISPLACEMENT_CURRENT;
    Supplier<View> request =
        () ->
            new View(
                isCurrent ? 0 : disp,
                Datatype.map(etype),
                Datatype.map(filetype),
                FileArguments.order(datarep));
    run(() -> file.setView(request, isCurrent));
    view = new FileView(file.view().displacement(), copy(etype), copy(filetype), datarep);
    setInfo(info);
  }

  /** Its types are the caller's to free, unless they are predefined. */
  public FileView getView() throws MPIException {
    checkOpen();
    FileView set = view;
    return new FileView(
        set.getDisp(), copy(set.getEType()), copy(set.getFileType()), set.getDataRep());
  }

  /** The same in every representation, and in the units of {@link Datatype#getExtent}. */
  public int getTypeExtent(Datatype type) throws MPIException {
    checkOpen();
    handler.guard(() -> Datatype.map(type));
    return type.getExtent();
  }

  /** Where an offset of the view lies in the file, in bytes. */
  public long getByteOffset(long offset) throws MPIException {
    return handler.guard(() -> file.byteOffset(offset));
  }

  /** This rank's file pointer, in elements of the view. */
  public long getPosition() throws MPIException {
    return handler.guard(file::index);
  }

  /** Moves this rank's file pointer. {@code whence} is one of the {@code MPI.SEEK_} constants. */
  public void seek(long offset, int whence) throws MPIException {
    run(() -> file.seek(offset, () -> FileArguments.origin(whence)));
  }

  /** The shared file pointer, in elements of the view. */
  public long getPositionShared() throws MPIException {
    return handler.guard(file::sharedIndex);
  }

  /** Moves the shared file pointer, as {@link #seek} does a rank's own. Collective. */
  public void seekShared(long offset, int whence) throws MPIException {
    run(() -> file.seekShared(offset, () -> FileArguments.origin(whence)));
  }

  /** Whether accesses that overlap take place one after another. */
  public boolean getAtomicity() throws MPIException {
    return handler.guard(file::isAtomic);
  }

  /** Sets whether accesses that overlap take place one after another. Collective. */
  public void setAtomicity(boolean atomicity) throws MPIException {
    run(() -> file.setAtomic(atomicity));
  }

  /** Writes what has changed to the storage device. Collective. */
  public void sync() throws MPIException {
    run(file::sync);
  }

  private void checkOpen() {
    run(file::group);
  }

  private void run(Runnable call) {
    try {
      call.run();
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private static Datatype copy(Datatype type) {
    return type.isPredefined() ? type : type.dup();
  }
}
