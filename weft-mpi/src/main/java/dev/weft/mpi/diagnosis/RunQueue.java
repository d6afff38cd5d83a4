package dev.weft.mpi.diagnosis;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A thread that has been woken looks asleep to Java until it gets a core. The kernel knows better.
 */
final class RunQueue {
  private static final int LOOKS = 40;

  /** Longer than a waiter spins after the note that asked for this look. */
  private static final long PAUSE_NANOS = 3_000_000;

  private RunQueue() {}

  /** Whether, within a moment, no thread but the compilers' and the library's wants to run. */
  static boolean empties(Platform platform) throws IOException {
    Path tasks = Path.of("/proc/self/task");
    for (int look = 0; look < LOOKS; look++) {
      if (!Files.isDirectory(tasks) || isEmpty(tasks)) {
        return true;
      }
      platform.park(PAUSE_NANOS);
    }
    return false;
  }

  private static boolean isEmpty(Path tasks) throws IOException {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(tasks)) {
      for (Path task : all) {
        // Such as "4321 (name) S ...".
        String stat = Files.readString(task.resolve("stat"), StandardCharsets.ISO_8859_1);
        String name = stat.substring(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
        if (stat.charAt(stat.lastIndexOf(')') + 2) != 'S'
            && !name.matches("C[12] Compiler.*|weft-(watch|reception|progress|trace|sockets).*")) {
          return false;
        }
      }
      return true;
    } catch (NoSuchFileException threadEnded) {
      return false;
    }
  }
}
