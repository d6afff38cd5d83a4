package dev.weft.mpi.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The processes above this one, the nearest first, as far as procfs shows them.
 *
 * @param wrappers those that have this rank's variables too, such as a script that the launcher ran
 * @param launchers the rest, of which the first has started all ranks on this host
 */
record Ancestors(List<Long> wrappers, List<Long> launchers) {
  /** For a rank that these variables tell from others. */
  static Ancestors of(Map<String, String> environment, String... variables) {
    List<String> marks =
        Stream.of(variables).map(name -> name + "=" + environment.get(name)).toList();
    List<Long> all = new ArrayList<>();
    for (Optional<ProcessHandle> next = ProcessHandle.current().parent();
        next.isPresent();
        next = next.get().parent()) {
      all.add(next.get().pid());
    }
    List<Long> wrappers =
        all.stream()
            .takeWhile(pid -> List.of(read(pid, "environ").split("\0", -1)).containsAll(marks))
            .toList();
    return new Ancestors(wrappers, all.subList(wrappers.size(), all.size()));
  }

  /** The one that has started the ranks, or 0. */
  long launcher() {
    return launchers.isEmpty() ? 0 : launchers.getFirst();
  }

  /** The path of the first libpmix that one of these processes has loaded. */
  static Optional<String> libpmixOf(List<Long> pids) {
    return pids.stream()
        .flatMap(pid -> read(pid, "maps").lines())
        .filter(line -> line.contains("/libpmix.so") && !line.endsWith("(deleted)"))
        .map(line -> line.substring(line.indexOf('/')))
        .findFirst();
  }

  /** Nothing, for a process of another user. */
  private static String read(long pid, String file) {
    try (InputStream in = new FileInputStream("/proc/" + pid + "/" + file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException hidden) {
      return "";
    }
  }
}
