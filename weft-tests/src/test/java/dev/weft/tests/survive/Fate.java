package dev.weft.tests.survive;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Group;
import dev.weft.mpi.MpiException;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** How a rank of these tests dies, and what the others then expect. */
final class Fate {
  private Fate() {}

  /** Has this process killed by signal 9, and does not return. */
  static void die() {
    try {
      new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor();
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
    throw new AssertionError("has outlived kill -9");
  }

  /** Ends this process's own TCP connections, and leaves it running. */
  @SuppressWarnings("restricted")
  static void cutConnections() throws Throwable {
    Set<String> established = new HashSet<>();
    for (String table : List.of("/proc/self/net/tcp", "/proc/self/net/tcp6")) {
      Path path = Path.of(table);
      for (String line : Files.exists(path) ? Files.readAllLines(path) : List.<String>of()) {
        String[] fields = line.strip().split(" +", -1);
        if (fields[3].equals("01")) {
          established.add("socket:[" + fields[9] + "]");
        }
      }
    }
    Linker linker = Linker.nativeLinker();
    MethodHandle shutdown =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("shutdown"),
            FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));
    int bothWays = 2;
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      Path link = descriptor.toPath();
      if (Files.isSymbolicLink(link)
          && established.contains(Files.readSymbolicLink(link).toString())) {
        assertThat((int) shutdown.invokeExact(Integer.parseInt(descriptor.getName()), bothWays))
            .isZero();
      }
    }
  }

  /** Returns the error's message. */
  static String assertFails(ErrorClass expected, ThrowingCallable call) {
    MpiException error = catchThrowableOfType(MpiException.class, call);
    assertThat(error).isNotNull();
    assertThat(error.errorClass()).as(error.getMessage()).isEqualTo(expected);
    return error.getMessage();
  }

  static List<Integer> ranksIn(Group whole, Group part) {
    return IntStream.range(0, part.size())
        .mapToObj(rank -> part.translate(rank, whole).orElseThrow())
        .toList();
  }
}
