package dev.weft.mpi.file;

import dev.weft.mpi.ErrorClass;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** What a rank asks for when it opens a file. The modes go together. */
public record Opening(Path path, Set<Mode> modes) {
  public Opening {
    boolean changes =
        Stream.of(Mode.CREATE, Mode.EXCLUSIVE, Mode.TRUNCATE).anyMatch(modes::contains);
    if (changes && !modes.contains(Mode.WRITE)) {
      throw Faults.of(
          ErrorClass.ACCESS_MODE, "cannot create or empty a file that it opens for reading only");
    }
    if (modes.containsAll(Set.of(Mode.SEQUENTIAL, Mode.READ, Mode.WRITE))) {
      throw Faults.of(
          ErrorClass.ACCESS_MODE, "cannot open a sequential file for both reading and writing");
    }
    if (modes.containsAll(Set.of(Mode.APPEND, Mode.TRUNCATE))) {
      throw Faults.of(ErrorClass.ACCESS_MODE, "cannot both empty a file and append to it");
    }
  }

  boolean has(Mode mode) {
    return modes.contains(mode);
  }

  /** The modes as a word, which ranks compare. */
  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  long code() {
    return modes.stream().mapToLong(mode -> 1L << mode.ordinal()).sum();
  }

  @SuppressWarnings("EnumOrdinal")
  static String describe(long code) {
    return Stream.of(Mode.values())
        .filter(mode -> (code >> mode.ordinal() & 1) != 0)
        .toList()
        .toString();
  }

  /** The file, as an error names it. */
  @Override
  public String toString() {
    return "'" + path + "'";
  }
}
