package dev.weft.mpi.file;

import dev.weft.fabric.platform.Errno;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Deferred errors, and the class of each failure of the file system. */
final class Faults {
  private Faults() {}

  static MpiException of(ErrorClass errorClass, String predicate) {
    return Errors.deferred().of(errorClass, predicate);
  }

  /** Such as "cannot write 'out.dat': No space left on device". */
  static MpiException of(String verb, Path path, IOException failure) {
    String reason = reason(failure);
    return of(classOf(failure, reason), verb, path, reason);
  }

  static MpiException of(ErrorClass errorClass, String verb, Path path, String reason) {
    return of(errorClass, "cannot " + verb + " '" + path + "': " + reason);
  }

  /** Makes whatever error the work ends in an error of the current call. */
  static <T extends @Nullable Object> T reported(Errors errors, Supplier<T> work) {
    try {
      return work.get();
    } catch (MpiException deferred) {
      throw errors.of(deferred);
    }
  }

  private static String reason(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "No such file or directory";
      case FileAlreadyExistsException _ -> "File exists";
      case AccessDeniedException _ -> "Permission denied";
      case ClosedChannelException _ -> "It has been closed";
      case FileSystemException named -> String.valueOf(named.getReason());
      default -> String.valueOf(failure.getMessage());
    };
  }

  /** For most causes the JDK passes on the C library's words, and not its number. */
  private static ErrorClass classOf(IOException failure, String reason) {
    return switch (failure) {
      case NoSuchFileException _ -> ErrorClass.NO_SUCH_FILE;
      case FileAlreadyExistsException _ -> ErrorClass.FILE_EXISTS;
      case AccessDeniedException _ -> ErrorClass.ACCESS;
      case ClosedChannelException _ -> ErrorClass.FILE;
      default -> classOf(reason);
    };
  }

  private static ErrorClass classOf(String reason) {
    if (reason.matches("(?i).*(no space left|not enough space).*")) {
      return ErrorClass.NO_SPACE;
    } else if (reason.matches("(?i).*quota.*")) {
      return ErrorClass.QUOTA;
    } else if (reason.matches("(?i).*read-only file system.*")) {
      return ErrorClass.READ_ONLY;
    } else if (reason.matches("(?i).*not permitted.*")) {
      return ErrorClass.ACCESS;
    } else if (reason.matches("(?i).*(a directory|name too long|symbolic link).*")) {
      return ErrorClass.BAD_FILE;
    }
    return Errno.namedIn(reason).map(Faults::classOf).orElse(ErrorClass.IO);
  }

  private static ErrorClass classOf(Errno errno) {
    return switch (errno) {
      case ENOSPC -> ErrorClass.NO_SPACE;
      case EDQUOT -> ErrorClass.QUOTA;
      case EROFS -> ErrorClass.READ_ONLY;
      case EPERM -> ErrorClass.ACCESS;
      case ENOTDIR, EISDIR, ENAMETOOLONG, ELOOP -> ErrorClass.BAD_FILE;
    };
  }
}
