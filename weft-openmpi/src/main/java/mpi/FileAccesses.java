package mpi;

import static dev.weft.mpi.file.FileAccess.Place.EXPLICIT;
import static dev.weft.mpi.file.FileAccess.Place.ORDERED;
import static dev.weft.mpi.file.FileAccess.Place.OWN;
import static dev.weft.mpi.file.FileAccess.Place.SHARED;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.file.FileAccess;
import dev.weft.mpi.file.FileAccess.Place;
import dev.weft.mpi.file.OpenFile;
import java.nio.Buffer;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The reads and writes of a {@link File}, which inherits them as {@link Comm} does from {@link
 * CommState}. A split collective is a request that the file keeps until its end, which ignores the
 * buffer that it is given.
 */
@Face
abstract class FileAccesses {
  private record Split(boolean writes, Place place, Request request) {}

  final Handler handler = new Handler(MPI.ERRORS_RETURN);
  final OpenFile file;

  private final AtomicReference<@Nullable Split> split = new AtomicReference<>();

  FileAccesses(OpenFile file) {
    this.file = file;
  }

  // At an offset.

  public Status readAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return alone(reading(EXPLICIT, offset, buf, count, type));
  }

  public Request iReadAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iReadAt(offset, (Object) buf, count, type);
  }

  public Request iReadAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return startAlone(reading(EXPLICIT, offset, buf, count, type));
  }

  public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return alone(writing(EXPLICIT, offset, buf, count, type));
  }

  public Request iWriteAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAt(offset, (Object) buf, count, type);
  }

  public Request iWriteAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return startAlone(writing(EXPLICIT, offset, buf, count, type));
  }

  public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return together(reading(EXPLICIT, offset, buf, count, type));
  }

  public Request iReadAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iReadAtAll(offset, (Object) buf, count, type);
  }

  public Request iReadAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return startTogether(reading(EXPLICIT, offset, buf, count, type));
  }

  public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin(reading(EXPLICIT, offset, buf, count, type));
  }

  public Status readAtAllEnd(@Nullable Object buf) throws MPIException {
    return end(/* writes= */ false, EXPLICIT);
  }

  public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return together(writing(EXPLICIT, offset, buf, count, type));
  }

  public Request iWriteAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAtAll(offset, (Object) buf, count, type);
  }

  public Request iWriteAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return startTogether(writing(EXPLICIT, offset, buf, count, type));
  }

  public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin(writing(EXPLICIT, offset, buf, count, type));
  }

  public Status writeAtAllEnd(@Nullable Object buf) throws MPIException {
    return end(/* writes= */ true, EXPLICIT);
  }

  // At this rank's pointer.

  public Status read(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return alone(reading(OWN, 0, buf, count, type));
  }

  public Request iRead(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iRead((Object) buf, count, type);
  }

  public Request iRead(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return startAlone(reading(OWN, 0, buf, count, type));
  }

  public Status write(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return alone(writing(OWN, 0, buf, count, type));
  }

  public Request iWrite(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWrite((Object) buf, count, type);
  }

  public Request iWrite(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return startAlone(writing(OWN, 0, buf, count, type));
  }

  public Status readAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return together(reading(OWN, 0, buf, count, type));
  }

  public Request iReadAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iReadAll((Object) buf, count, type);
  }

  public Request iReadAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return startTogether(reading(OWN, 0, buf, count, type));
  }

  public void readAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin(reading(OWN, 0, buf, count, type));
  }

  public Status readAllEnd(@Nullable Object buf) throws MPIException {
    return end(/* writes= */ false, OWN);
  }

  public Status writeAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return together(writing(OWN, 0, buf, count, type));
  }

  public Request iWriteAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteAll((Object) buf, count, type);
  }

  public Request iWriteAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return startTogether(writing(OWN, 0, buf, count, type));
  }

  public void writeAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin(writing(OWN, 0, buf, count, type));
  }

  public Status writeAllEnd(@Nullable Object buf) throws MPIException {
    return end(/* writes= */ true, OWN);
  }

  // At the shared pointer.

  public Status readShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return alone(reading(SHARED, 0, buf, count, type));
  }

  public Request iReadShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iReadShared((Object) buf, count, type);
  }

  public Request iReadShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return startAlone(reading(SHARED, 0, buf, count, type));
  }

  public Status writeShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return alone(writing(SHARED, 0, buf, count, type));
  }

  public Request iWriteShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteShared((Object) buf, count, type);
  }

  public Request iWriteShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return startAlone(writing(SHARED, 0, buf, count, type));
  }

  public Status readOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return together(reading(ORDERED, 0, buf, count, type));
  }

  public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin(reading(ORDERED, 0, buf, count, type));
  }

  public Status readOrderedEnd(@Nullable Object buf) throws MPIException {
    return end(/* writes= */ false, ORDERED);
  }

  public Status writeOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return together(writing(ORDERED, 0, buf, count, type));
  }

  public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin(writing(ORDERED, 0, buf, count, type));
  }

  public Status writeOrderedEnd(@Nullable Object buf) throws MPIException {
    return end(/* writes= */ true, ORDERED);
  }

  private static FileAccess reading(
      Place place, long offset, @Nullable Object buf, int count, Datatype type) {
    return FileAccess.read(place, offset, operand -> Datatype.bind(operand, buf, count, type));
  }

  private static FileAccess writing(
      Place place, long offset, @Nullable Object buf, int count, Datatype type) {
    return FileAccess.write(place, offset, operand -> Datatype.bind(operand, buf, count, type));
  }

  private Status alone(FileAccess access) {
    return handler.guard(() -> file.accesses().run(access, Status.FACTORY));
  }

  private Status together(FileAccess access) {
    return handler.guard(() -> file.accesses().runAll(access, Status.FACTORY));
  }

  private Request startAlone(FileAccess access) {
    return new Request(handler, handler.guard(() -> file.accesses().start(access)));
  }

  private Request startTogether(FileAccess access) {
    return new Request(handler, handler.guard(() -> file.accesses().startAll(access)));
  }

  private void begin(FileAccess access) {
    Consumer<Operand> binder =
        operand -> {
          if (split.get() != null) {
            throw Errors.deferred()
                .of(ErrorClass.REQUEST, "comes before the end of the file's last split collective");
          }
          access.binder().accept(operand);
        };
    Request request =
        startTogether(new FileAccess(access.writes(), access.place(), access.index(), binder));
    split.set(new Split(access.writes(), access.place(), request));
  }

  private Status end(boolean writes, Place place) {
    Split begun = split.get();
    if (begun == null
        || begun.writes != writes
        || begun.place != place
        || !split.compareAndSet(begun, null)) {
      throw handler.raise(MPI.ERR_REQUEST, "finds no split collective of its kind that has begun");
    }
    return begun.request.waitStatus();
  }
}
