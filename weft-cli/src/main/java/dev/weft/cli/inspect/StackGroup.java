package dev.weft.cli.inspect;

import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Stack;
import dev.weft.mpi.report.Statement;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Threads that do the same at the same place, in any ranks.
 *
 * @param threads their names, each once
 * @param frames from the top down, starting with the call that the program has made
 * @param isInProgram whether any of the frames is the program's
 */
record StackGroup(
    SortedSet<Long> peers,
    SortedSet<String> threads,
    String doing,
    List<String> frames,
    boolean isInProgram) {

  /** Those in the program come first, then those of few ranks, where a culprit is likeliest. */
  static List<StackGroup> of(Scene scene) {
    Map<List<Object>, StackGroup> groups = new LinkedHashMap<>();
    for (Statement rank : scene.statements()) {
      for (Stack stack : rank.threads().stacks()) {
        List<String> frames = outerFrames(stack);
        boolean isInProgram = !stack.site().place().isEmpty();
        StackGroup group =
            groups.computeIfAbsent(
                List.of(stack.words(), frames),
                _ ->
                    new StackGroup(
                        new TreeSet<>(), new TreeSet<>(), stack.words(), frames, isInProgram));
        group.peers.add(rank.peer());
        group.threads.add(stack.thread());
      }
    }
    return groups.values().stream()
        .sorted(
            Comparator.comparing((StackGroup group) -> !group.isInProgram)
                .thenComparingInt(group -> group.peers.size()))
        .toList();
  }

  /** Ranks in one call are at different places inside the library or the JDK. */
  private static List<String> outerFrames(Stack stack) {
    List<String> frames = stack.frames();
    String place = stack.site().place();
    int own = 0;
    while (own < frames.size() && !isAt(frames.get(own), place)) {
      own++;
    }
    if (place.isEmpty() || own == 0 || own == frames.size()) {
      return frames;
    }
    int call = own - 1;
    // The JDK may be in between, as in requests.forEach(Request::await).
    while (!stack.site().method().isEmpty() && call > 0 && !isOfLibrary(frames.get(call))) {
      call--;
    }
    return frames.subList(call, frames.size());
  }

  /** A place is a file and a line, or the name of a class that has none. */
  private static boolean isAt(String frame, String place) {
    return !frame.startsWith("dev.weft.fabric.")
        && !frame.startsWith("dev.weft.mpi.")
        && (frame.endsWith("(" + place + ")") || frame.startsWith(place + "."));
  }

  private static boolean isOfLibrary(String frame) {
    return frame.startsWith("dev.weft.mpi.") || frame.startsWith("mpi.");
  }
}
