package dev.weft.mpi.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/** The table of a report: what each rank is doing and where, with like ranks on one line. */
public final class Rows {
  private static final int MOST_ROWS = 24;

  /** Fewer ranks than this are easier to read one by one than by their distances. */
  private static final int SMALLEST_RING = 4;

  /**
   * Ranks that do the same.
   *
   * @param place the line in the program, or nothing
   */
  public record Row(NavigableSet<Long> peers, String place, String text) {}

  private record Line(String place, String text) {}

  private record Entry(long peer, Line line, Line relative) {}

  private Rows() {}

  /** In the order of their lowest ranks. A rank has a row for each of its threads that waits. */
  public static List<Row> of(Scene scene) {
    List<Entry> entries = new ArrayList<>();
    scene.statements().forEach(rank -> describe(scene, rank, entries));
    scene.absent().forEach((peer, why) -> entries.add(plain(peer, "", why)));
    Map<Line, NavigableSet<Long>> same = group(entries, Entry::line);
    List<Entry> unique =
        entries.stream()
            .filter(it -> same.getOrDefault(it.line, new TreeSet<>()).size() == 1)
            .toList();
    Map<Line, NavigableSet<Long>> alike = group(unique, Entry::relative);
    alike.values().removeIf(peers -> peers.size() < SMALLEST_RING);
    unique.stream()
        .filter(it -> alike.containsKey(it.relative))
        .forEach(it -> same.remove(it.line));
    same.putAll(alike);
    return same.entrySet().stream()
        .map(it -> new Row(it.getValue(), it.getKey().place, it.getKey().text))
        .sorted(Comparator.comparing(row -> row.peers.first()))
        .toList();
  }

  private static Map<Line, NavigableSet<Long>> group(
      List<Entry> entries, Function<Entry, Line> by) {
    Map<Line, NavigableSet<Long>> groups = new LinkedHashMap<>();
    entries.forEach(it -> groups.computeIfAbsent(by.apply(it), _ -> new TreeSet<>()).add(it.peer));
    return groups;
  }

  private static void describe(Scene scene, Statement rank, List<Entry> entries) {
    for (Wait wait : rank.waits()) {
      if (wait.isForTask() && !rank.waits().stream().allMatch(Wait::isForTask)) {
        // The task's own wait says more.
        continue;
      }
      String place = wait.site().place();
      String thread = inThread(wait.thread());
      entries.add(
          new Entry(
              rank.peer(),
              new Line(place, new Wording(scene, rank).of(wait) + thread),
              new Line(place, new Wording(scene, rank, /* isRelative= */ true).of(wait) + thread)));
    }
    if (rank.waits().isEmpty()) {
      Optional<Stack> busiest = busiest(rank);
      entries.add(
          plain(
              rank.peer(),
              busiest.map(stack -> stack.site().place()).orElse(""),
              busiest.map(stack -> stack.words() + inThread(stack.thread())).orElse("running")));
    }
  }

  /**
   * The thread that says most about what a rank is doing: one that can act, in the program's code.
   */
  static Optional<Stack> busiest(Statement rank) {
    return rank.threads().stacks().stream()
        .filter(stack -> rank.waits().isEmpty() || stack.site().method().isEmpty())
        .min(
            Comparator.comparing((Stack stack) -> stack.site().place().isEmpty())
                .thenComparing(stack -> stack.doing().isInert())
                .thenComparing(stack -> !stack.thread().equals("main"))
                .thenComparing(Stack::doing));
  }

  private static String inThread(String name) {
    return name.equals("main") || name.startsWith("weft-")
        ? ""
        : name.isEmpty() ? ", in a virtual thread" : ", in thread " + Names.quoted(name);
  }

  private static Entry plain(long peer, String place, String text) {
    return new Entry(peer, new Line(place, text), new Line(place, text));
  }

  /** Indented lines in columns. Past a screenful, the last one stands for all the rest. */
  public static String format(List<Row> all, Names names) {
    List<Row> rows = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_ROWS)));
    if (all.size() > MOST_ROWS) {
      List<Row> rest = all.subList(MOST_ROWS - 1, all.size());
      NavigableSet<Long> peers = new TreeSet<>();
      rest.forEach(row -> peers.addAll(row.peers));
      rows.set(MOST_ROWS - 1, new Row(peers, "", "and " + rest.size() + " more lines like these"));
    }
    int who = rows.stream().mapToInt(row -> names.of(row.peers).length()).max().orElse(0);
    int where = rows.stream().mapToInt(row -> Names.printable(row.place).length()).max().orElse(0);
    StringBuilder text = new StringBuilder();
    for (Row row : rows) {
      text.append("  ").append(padded(names.of(row.peers), who + 2));
      text.append(padded(Names.printable(row.place), where == 0 ? 0 : where + 3));
      text.append(row.text).append('\n');
    }
    return text.toString();
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
