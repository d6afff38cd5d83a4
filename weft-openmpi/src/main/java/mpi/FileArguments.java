package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.file.Mode;
import dev.weft.mpi.file.OpenFile;
import java.nio.ByteOrder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates the names and constants that a {@link File} is given. No handler sees its errors. */
@Face
final class FileArguments {
  private FileArguments() {}

  static Path path(@Nullable String filename) {
    if (filename == null) {
      throw Errors.deferred().isNull(ErrorClass.BAD_FILE, "a file name");
    }
    try {
      return Path.of(filename);
    } catch (InvalidPathException invalid) {
      throw Errors.deferred()
          .of(
              ErrorClass.BAD_FILE,
              "was given a name that no file can have: " + invalid.getReason());
    }
  }

  static Set<Mode> modes(int amode) {
    if (Integer.bitCount(amode & (MPI.MODE_RDONLY | MPI.MODE_WRONLY | MPI.MODE_RDWR)) != 1) {
      throw Errors.deferred()
          .of(
              ErrorClass.ACCESS_MODE,
              "needs exactly one of MODE_RDONLY, MODE_WRONLY and MODE_RDWR, but was given "
                  + amode);
    }
    Set<Mode> modes = EnumSet.noneOf(Mode.class);
    for (int left = amode; left != 0; left &= left - 1) {
      modes.addAll(meaning(Integer.lowestOneBit(left)));
    }
    return modes;
  }

  private static Set<Mode> meaning(int bit) {
    return switch (bit) {
      case MPI.MODE_RDONLY -> Set.of(Mode.READ);
      case MPI.MODE_WRONLY -> Set.of(Mode.WRITE);
      case MPI.MODE_RDWR -> Set.of(Mode.READ, Mode.WRITE);
      case MPI.MODE_CREATE -> Set.of(Mode.CREATE);
      case MPI.MODE_EXCL -> Set.of(Mode.EXCLUSIVE);
      case MPI.MODE_APPEND -> Set.of(Mode.APPEND);
      case MPI.MODE_DELETE_ON_CLOSE -> Set.of(Mode.DELETE_ON_CLOSE);
      case MPI.MODE_SEQUENTIAL -> Set.of(Mode.SEQUENTIAL);
      case MPI.MODE_UNIQUE_OPEN -> Set.of(Mode.UNIQUE);
      default ->
          throw Errors.deferred().of(ErrorClass.ACCESS_MODE, "does not know the mode " + bit);
    };
  }

  static ByteOrder order(@Nullable String datarep) {
    return switch (datarep) {
      case "native", "internal" -> ByteOrder.nativeOrder();
      case "external32" -> ByteOrder.BIG_ENDIAN;
      case null, default ->
          throw Errors.deferred()
              .of(
                  ErrorClass.REPRESENTATION,
                  "needs native, internal or external32, but was given " + datarep);
    };
  }

  static OpenFile.Origin origin(int whence) {
    return switch (whence) {
      case MPI.SEEK_SET -> OpenFile.Origin.START;
      case MPI.SEEK_CUR -> OpenFile.Origin.POINTER;
      case MPI.SEEK_END -> OpenFile.Origin.END;
      default ->
          throw Errors.deferred()
              .of(
                  ErrorClass.ARGUMENT,
                  "needs SEEK_SET, SEEK_CUR or SEEK_END, but was given " + whence);
    };
  }
}
