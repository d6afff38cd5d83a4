package dev.weft.cli.inspect;

import dev.weft.mpi.report.Names;
import dev.weft.mpi.report.Statement;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A part of the text report: some lines for each rank, with ranks that read alike together. */
final class Section {
  private static final int MOST_GROUPS = 6;

  /** Fewer ranks than this are easier to read one by one than by their distances. */
  private static final int SMALLEST_RING = 3;

  private final String title;
  private final Map<List<String>, SortedSet<Long>> groups = new LinkedHashMap<>();

  Section(String title) {
    this.title = title;
  }

  Section add(Collection<Long> peers, List<String> lines) {
    if (!peers.isEmpty() && !lines.isEmpty()) {
      groups.computeIfAbsent(lines, _ -> new TreeSet<>()).addAll(peers);
    }
    return this;
  }

  /**
   * Adds each rank, in the wording that more ranks share.
   *
   * @param relative the same lines with each peer named by its distance
   */
  Section addEach(
      Collection<Statement> ranks,
      Function<Statement, List<String>> plain,
      Function<Statement, List<String>> relative) {
    Map<List<String>, Long> plainCounts = counts(ranks, plain);
    Map<List<String>, Long> relativeCounts = counts(ranks, relative);
    for (Statement rank : ranks) {
      List<String> lines = plain.apply(rank);
      List<String> ring = relative.apply(rank);
      long inRing = relativeCounts.getOrDefault(ring, 0L);
      boolean isRing = inRing >= SMALLEST_RING && inRing > plainCounts.getOrDefault(lines, 0L);
      add(List.of(rank.peer()), isRing ? ring : lines);
    }
    return this;
  }

  private static Map<List<String>, Long> counts(
      Collection<Statement> ranks, Function<Statement, List<String>> lines) {
    return ranks.stream().collect(Collectors.groupingBy(lines, Collectors.counting()));
  }

  /** The title and the lines in two columns, after an empty line. */
  String format(Names names) {
    if (groups.isEmpty()) {
      return "\n" + title + ": none\n";
    }
    List<Map.Entry<List<String>, SortedSet<Long>>> shown =
        groups.entrySet().stream().limit(MOST_GROUPS).toList();
    int width = shown.stream().mapToInt(it -> names.of(it.getValue()).length()).max().orElse(0);
    StringBuilder text = new StringBuilder("\n" + title + "\n");
    for (Map.Entry<List<String>, SortedSet<Long>> group : shown) {
      String who = names.of(group.getValue());
      for (String line : group.getKey()) {
        text.append("  ").append(who).append(" ".repeat(width + 2 - who.length()));
        text.append(line).append('\n');
        who = "";
      }
    }
    int rest = groups.values().stream().skip(MOST_GROUPS).mapToInt(Set::size).sum();
    return text + (rest == 0 ? "" : "  and " + Amounts.count(rest, "more rank") + "\n");
  }
}
