package dev.weft.junit.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The processes that a rank has started. One whose parent has ended is nobody's descendant, but
 * stays in the parent's session, so each rank leads a session of its own if it can.
 */
final class Offspring {
  /** Among the fields after a process's name: state, parent, group, session. */
  private static final int SESSION_FIELD = 3;

  private Offspring() {}

  /** What to put before a command so that it leads a session, under the same process id. */
  static List<String> ownSession() {
    return Stream.of("/usr/bin/setsid", "/bin/setsid")
        .filter(tool -> Files.isExecutable(Path.of(tool)))
        .limit(1)
        .toList();
  }

  /** Kills those of a rank that runs or has just ended, but not the rank. */
  static void end(ProcessHandle rank) {
    if (rank.isAlive()) {
      rank.descendants().forEach(ProcessHandle::destroyForcibly);
    }
    ProcessHandle.allProcesses()
        .filter(process -> process.pid() != rank.pid() && isInSession(process, rank.pid()))
        .forEach(ProcessHandle::destroyForcibly);
  }

  private static boolean isInSession(ProcessHandle process, long leader) {
    try {
      String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
      return fields.length > SESSION_FIELD && fields[SESSION_FIELD].equals(Long.toString(leader));
    } catch (IOException goneOrNotLinux) {
      return false;
    }
  }
}
