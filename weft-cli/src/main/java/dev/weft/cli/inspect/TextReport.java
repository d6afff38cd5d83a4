package dev.weft.cli.inspect;

import dev.weft.cli.inspect.Finding.Sample;
import dev.weft.mpi.report.Deeds;
import dev.weft.mpi.report.Deeds.Deed;
import dev.weft.mpi.report.Names;
import dev.weft.mpi.report.Rows;
import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** An inspection for people: the verdict, the table of a deadlock report, and the details. */
final class TextReport {
  private static final int MOST_LINES = 4;
  private static final int MOST_STACKS = 10;
  private static final int MOST_FRAMES = 10;

  /** With less credit than this, hardly any message goes without waiting for its receive. */
  private static final long LITTLE_CREDIT = 1024;

  private final Inspection inspection;
  private final Scene scene;
  private final Names names;
  private final StringBuilder text = new StringBuilder();

  TextReport(Inspection inspection) {
    this.inspection = inspection;
    scene = inspection.scene();
    names = inspection.names();
    text.append(inspection.verdict()).append("\n\n").append(Rows.format(Rows.of(scene), names));
    List<String> remarks = inspection.remarks();
    text.append(remarks.isEmpty() ? "" : "\n");
    remarks.forEach(remark -> text.append("  ").append(remark).append('\n'));
    text.append("\nJob: ").append(inspection.roster().describe()).append('\n');
    if (inspection.roster().members().getFirst().home().isPresent()) {
      text.append(hosts().format(names));
    }
    if (!scene.statements().isEmpty()) {
      Stream.of(
              traffic(),
              ofDeeds("Pending sends and receives", this::pending),
              ofDeeds("Unexpected messages", this::unexpected),
              new Section("Credits").addEach(scene.statements(), this::credit, this::credit),
              ofDeeds("Last operations, oldest first", this::history))
          .forEach(section -> text.append(section.format(names)));
      addStacks();
    }
  }

  private Section hosts() {
    Map<String, List<Long>> peers = new LinkedHashMap<>();
    Roster roster = inspection.roster();
    for (Roster.Member member : roster.members()) {
      member
          .home()
          .ifPresent(
              home ->
                  peers
                      .computeIfAbsent(home.name(), _ -> new ArrayList<>())
                      .add(roster.peerOf(member)));
    }
    Section section = new Section("Hosts");
    peers.forEach((name, ranks) -> section.add(ranks, List.of(name)));
    return section;
  }

  private Section traffic() {
    Map<Long, Sample> moving = new TreeMap<>(inspection.samples());
    Map<Long, Sample> still = new TreeMap<>(inspection.samples());
    moving.values().removeIf(sample -> !sample.isMoving());
    still.values().removeIf(Sample::isMoving);
    LongSummaryStatistics rates =
        moving.values().stream().mapToLong(Sample::framesPerSecond).summaryStatistics();
    LongSummaryStatistics quiet =
        still.values().stream().mapToLong(Sample::quietMillis).summaryStatistics();
    return new Section("Traffic")
        .add(
            moving.keySet(),
            List.of("moving: " + Amounts.range(rates, Amounts::number) + " frames a second"))
        .add(still.keySet(), List.of("no frame for " + Amounts.range(quiet, Amounts::time)));
  }

  private Section ofDeeds(String title, BiFunction<Statement, Boolean, List<String>> lines) {
    return new Section(title)
        .addEach(
            scene.statements(), rank -> lines.apply(rank, false), rank -> lines.apply(rank, true));
  }

  private List<String> pending(Statement rank, boolean isRelative) {
    Statement.Details details = rank.details();
    return cutShort(
        words(rank, Deeds.pending(rank), isRelative),
        details.pendingCount() - details.pending().size());
  }

  private List<String> unexpected(Statement rank, boolean isRelative) {
    Statement.Details details = rank.details();
    return cutShort(
        words(rank, Deeds.unexpected(rank), isRelative),
        details.unexpectedCount() - details.unexpected().size());
  }

  private List<String> history(Statement rank, boolean isRelative) {
    List<Run> runs = runs(words(rank, Deeds.history(rank), isRelative));
    return runs.stream().skip(Math.max(0, runs.size() - MOST_LINES)).map(Run::toString).toList();
  }

  /** How many messages the library makes of one call is of no interest, and differs among ranks. */
  private List<String> words(Statement rank, List<Deed> deeds, boolean isRelative) {
    List<String> lines = new ArrayList<>();
    for (Deed deed : deeds) {
      String line = Deeds.words(scene, rank, deed, isRelative);
      if (deed.envelope().isPointToPoint() || deed.isWhole() || !lines.contains(line)) {
        lines.add(line);
      }
    }
    return lines;
  }

  /** A line that comes several times in a row. */
  private record Run(String line, int times) {
    @Override
    public String toString() {
      return times == 1 ? line : line + ", " + times + " times";
    }
  }

  private static List<Run> runs(List<String> lines) {
    List<Run> runs = new ArrayList<>();
    for (String line : lines) {
      boolean repeats = !runs.isEmpty() && runs.getLast().line.equals(line);
      runs.add(new Run(line, repeats ? runs.removeLast().times + 1 : 1));
    }
    return runs;
  }

  private static List<String> cutShort(List<String> lines, int unlisted) {
    List<Run> runs = runs(lines);
    int rest = unlisted + runs.stream().skip(MOST_LINES).mapToInt(Run::times).sum();
    return Stream.concat(
            runs.stream().limit(MOST_LINES).map(Run::toString),
            rest == 0 ? Stream.empty() : Stream.of("and " + Amounts.number(rest) + " more"))
        .toList();
  }

  /** Only a peer that it has sent to has had a reason to give it any. */
  private List<String> credit(Statement rank) {
    List<Long> poor = new ArrayList<>();
    long least = Long.MAX_VALUE;
    for (Statement.Lane lane : rank.lanes()) {
      if (lane.sent() == 0 || lane.end() != Statement.End.NONE) {
        continue;
      }
      if (lane.credit() < LITTLE_CREDIT) {
        poor.add(lane.peer());
      } else {
        least = Math.min(least, lane.credit());
      }
    }
    List<String> lines = new ArrayList<>();
    if (!poor.isEmpty()) {
      lines.add("under " + Amounts.roughSize(LITTLE_CREDIT) + " with " + names.of(poor));
    }
    if (least != Long.MAX_VALUE) {
      lines.add(
          "at least "
              + Amounts.roughSize(least)
              + " with each "
              + (poor.isEmpty() ? "" : "other ")
              + "peer");
    }
    return lines;
  }

  private void addStacks() {
    List<StackGroup> groups = StackGroup.of(scene);
    text.append(groups.isEmpty() ? "\nStacks: none\n" : "\nStacks\n");
    for (StackGroup group : groups.subList(0, Math.min(MOST_STACKS, groups.size()))) {
      text.append("  ").append(names.of(group.peers())).append(", ").append(threadsOf(group));
      text.append(": ").append(group.doing()).append('\n');
      List<String> frames = group.isInProgram() ? group.frames() : List.of();
      frames.stream()
          .limit(MOST_FRAMES)
          .forEach(frame -> text.append("      at ").append(Names.printable(frame)).append('\n'));
      addRest("      ", frames.size() - MOST_FRAMES, "more frame");
    }
    addRest("  ", groups.size() - MOST_STACKS, "more stack");
  }

  private void addRest(String indent, int count, String noun) {
    if (count > 0) {
      text.append(indent).append("and ").append(Amounts.count(count, noun)).append('\n');
    }
  }

  private static String threadsOf(StackGroup group) {
    String name = group.threads().contains("main") ? "main" : group.threads().first();
    int others = group.threads().size() - 1;
    return (name.isEmpty() ? "a virtual thread" : "thread " + Names.quoted(name))
        + (others == 0 ? "" : " and " + Amounts.count(others, "other"));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
