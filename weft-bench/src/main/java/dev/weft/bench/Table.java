package dev.weft.bench;

import dev.weft.bench.Results.Row;
import dev.weft.bench.Stack.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Lays results out as a Markdown table. */
final class Table {
  private Table() {}

  static List<String> of(List<Stack> stacks, Map<Case, Row> rows) {
    boolean ratios = rows.values().stream().anyMatch(Row::hasRatio);
    // Aims are ratios to C, which comes with the floor.
    boolean aims = stacks.stream().anyMatch(stack -> stack.role() == Role.FLOOR);
    List<String> heading = new ArrayList<>(List.of("Case"));
    stacks.forEach(stack -> heading.add(stack.name()));
    heading.addAll(ratios ? List.of("Ratio", "Lowest to highest") : List.of());
    heading.addAll(aims ? List.of("Aim") : List.of());
    List<List<String>> lines = new ArrayList<>(List.of(heading));
    rows.forEach(
        (measured, row) -> {
          List<String> cells = new ArrayList<>(List.of(measured.label()));
          stacks.forEach(stack -> cells.add(time(row.nanos(stack))));
          if (ratios) {
            cells.add(row.hasRatio() ? ratio(row.ratio()) : "");
            cells.add(row.hasRatio() ? ratio(row.lowest()) + " to " + ratio(row.highest()) : "");
          }
          if (aims) {
            cells.add(aim(measured.aim(), row.ratio()));
          }
          lines.add(cells);
        });
    return align(lines);
  }

  static String ratio(double ratio) {
    return String.format(Locale.ROOT, "%.2f", ratio);
  }

  private static String aim(OptionalDouble aim, double ratio) {
    return aim.isEmpty()
        ? ""
        : (ratio > aim.getAsDouble() ? "misses " : "") + ratio(aim.getAsDouble());
  }

  private static String time(OptionalDouble time) {
    if (time.isEmpty()) {
      return "";
    }
    double nanos = time.getAsDouble();
    return nanos < 1e3
        ? String.format(Locale.ROOT, "%.0f ns", nanos)
        : nanos < 1e6
            ? String.format(Locale.ROOT, nanos < 1e4 ? "%.2f us" : "%.1f us", nanos / 1e3)
            : String.format(Locale.ROOT, "%.2f ms", nanos / 1e6);
  }

  private static List<String> align(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder("|");
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.append(' ').append(column == 0 ? cell + padding : padding + cell).append(" |");
      }
      lines.add(line.toString());
    }
    StringBuilder rule = new StringBuilder("|");
    for (int column = 0; column < widths.length; column++) {
      rule.append("-".repeat(widths[column] + 1)).append(column == 0 ? "-|" : ":|");
    }
    lines.add(1, rule.toString());
    return lines;
  }
}
