package dev.weft.cli.inspect;

import dev.weft.mpi.report.Names;
import dev.weft.mpi.report.Needs;
import dev.weft.mpi.report.Rows;
import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Who waits for whom, in Graphviz's DOT. A solid edge leads to a rank that is needed. Where one of
 * several would do, dashed edges lead to them through a diamond.
 */
final class WaitGraph {
  private static final int MOST_WAITS = 4;

  private final Inspection inspection;
  private final Scene scene;
  private final StringBuilder text = new StringBuilder("digraph waits {\n");

  /** The name of each rank's node, and of each diamond. No text of the program is in a name. */
  private final Map<Long, String> ranks = new HashMap<>();

  private final Map<Set<Long>, String> diamonds = new HashMap<>();

  WaitGraph(Inspection inspection) {
    this.inspection = inspection;
    scene = inspection.scene();
    line("label=" + quoted(List.of(inspection.verdict())) + "; labelloc=t");
    line("node [shape=box, style=filled, fillcolor=white]");
    inspection.findings().forEach(this::addRank);
    inspection.findings().forEach(this::addEdges);
    text.append("}\n");
  }

  private void addRank(long peer, Finding finding) {
    List<String> label = new ArrayList<>(List.of(inspection.names().of(peer)));
    Statement rank = scene.of(peer);
    if (rank == null) {
      label.add(finding.why());
    } else if (rank.waits().isEmpty()) {
      Rows.of(new Scene(List.of(rank), Map.of()))
          .forEach(row -> label.add(at(row.place(), row.text())));
    } else {
      rank.waits().stream()
          .limit(MOST_WAITS)
          .forEach(wait -> label.add(at(wait.site().place(), new Wording(scene, rank).of(wait))));
      if (rank.waits().size() > MOST_WAITS) {
        label.add("and " + Amounts.count(rank.waits().size() - MOST_WAITS, "more thread"));
      }
    }
    String look =
        switch (finding.state()) {
          case WAITING, OPENING, CLOSING -> "";
          case RUNNING, STARTING -> ", style=\"filled,rounded\", fillcolor=palegreen";
          case SILENT -> ", shape=octagon, fillcolor=salmon";
          case CLOSED, EXITED -> ", style=\"filled,dotted\", fillcolor=lightgray";
        };
    String node = "job" + finding.member().job() + "_rank" + finding.member().rank();
    ranks.put(peer, node);
    line(node + " [label=" + quoted(label) + look + "]");
  }

  private static String at(String place, String words) {
    return place.isEmpty() ? words : place + ": " + words;
  }

  private void addEdges(long peer, Finding finding) {
    Set<Set<Long>> needs = new LinkedHashSet<>();
    Statement rank = scene.of(peer);
    if (rank != null) {
      rank.waits().forEach(wait -> needs.addAll(Needs.of(scene, rank, wait)));
    } else if (finding.state() == Finding.State.OPENING) {
      inspection
          .roster()
          .latecomers(finding.member().job())
          .forEach(late -> needs.add(Set.of(late)));
    }
    for (Set<Long> need : needs) {
      String target = need.size() == 1 ? nodeOf(need.iterator().next()) : diamondOf(need);
      line(nodeOf(peer) + " -> " + target);
    }
  }

  /**
   * A rank of another launcher, or of a job that has ended, gets a node when it is first needed.
   */
  private String nodeOf(long peer) {
    return ranks.computeIfAbsent(
        peer,
        _ -> {
          String node = "other" + ranks.size();
          line(
              node + " [label=" + quoted(List.of(inspection.names().of(peer))) + ", style=dotted]");
          return node;
        });
  }

  private String diamondOf(Set<Long> peers) {
    return diamonds.computeIfAbsent(
        peers,
        _ -> {
          String node = "any" + diamonds.size();
          line(node + " [label=\"any of\", shape=diamond]");
          peers.forEach(peer -> line(node + " -> " + nodeOf(peer) + " [style=dashed]"));
          return node;
        });
  }

  private void line(String statement) {
    text.append("  ").append(statement).append(";\n");
  }

  /** Graphviz gives a meaning to a backslash, as in \N, and to an entity, as in &amp;lt;. */
  private static String quoted(List<String> lines) {
    return lines.stream()
        .map(Names::printable)
        .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
        .collect(Collectors.joining("\\n", "\"", "\""));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
