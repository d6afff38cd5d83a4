package dev.weft.junit.process;

import dev.weft.junit.script.Parcel;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The private directory of a job, through which the test's JVM and the ranks pass what the control
 * socket does not carry.
 */
record Desk(Path path) {
  private static final String PREFIX = "weft.junit.";

  /** Leaves room for the directory's name and a socket's, in the 104 bytes that macOS allows. */
  private static final int MOST_PARENT_CHARS = 50;

  /** An exception, and what can be said of it if it cannot be copied. */
  private record Thrown(@Nullable Parcel whole, String text, List<StackTraceElement> stack)
      implements Serializable {}

  static Desk create() throws IOException {
    String parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
    boolean fits = parent.length() <= MOST_PARENT_CHARS && parent.chars().allMatch(c -> c < 0x80);
    return new Desk(Files.createTempDirectory(Path.of(fits ? parent : "/tmp"), PREFIX));
  }

  Path control() {
    return path.resolve("control");
  }

  Path options() {
    return path.resolve("options");
  }

  Path script() {
    return path.resolve("script");
  }

  Path properties() {
    return path.resolve("properties");
  }

  /** Exists once the rank has come to the end of the test. */
  Path passed(int rank) {
    return path.resolve("passed-" + rank);
  }

  /** Where the rank was when it was asked. */
  Path whereabouts(int rank) {
    return path.resolve("whereabouts-" + rank);
  }

  private Path thrown(int rank) {
    return path.resolve("thrown-" + rank);
  }

  void leave(int rank, Throwable thrown) throws IOException {
    Parcel whole;
    try {
      whole = Parcel.of(thrown);
    } catch (IOException notSerializable) {
      whole = null;
    }
    Parcel.of(new Thrown(whole, thrown.toString(), List.of(thrown.getStackTrace())))
        .write(thrown(rank));
  }

  /** What a rank that has exited has thrown, if it has. */
  Optional<Throwable> collect(int rank, ClassLoader loader) {
    try {
      return Optional.of(
          revive((Thrown) Objects.requireNonNull(Parcel.read(thrown(rank)).open(loader)), loader));
    } catch (IOException | ClassNotFoundException none) {
      return Optional.empty();
    }
  }

  private static Throwable revive(Thrown thrown, ClassLoader loader) {
    Throwable standIn = new StandIn(thrown.text);
    standIn.setStackTrace(thrown.stack.toArray(StackTraceElement[]::new));
    try {
      return thrown.whole != null && thrown.whole.open(loader) instanceof Throwable it
          ? it
          : standIn;
    } catch (IOException | ClassNotFoundException unreadable) {
      return standIn;
    }
  }

  /** Prints as the exception that could not be copied. */
  @SuppressWarnings("OverrideThrowableToString")
  private static final class StandIn extends Exception {
    private static final long serialVersionUID = 1;

    StandIn(String text) {
      super(text);
    }

    @Override
    public String toString() {
      return String.valueOf(getMessage());
    }
  }

  /** Several processes may try at once. */
  void remove() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      for (Path file : files.toList()) {
        Files.deleteIfExists(file);
      }
      Files.deleteIfExists(path);
    } catch (NoSuchFileException removed) {
      // Another has been faster.
    }
  }
}
