package dev.weft.bench;

import dev.weft.bench.Results.Row;
import java.util.Locale;
import java.util.Map;

/** Draws each case's ratio as a bar, with the range of the rounds as a line across it. */
final class Chart {
  private static final int LEFT = 250;
  private static final int TOP = 52;
  private static final int ROW = 19;
  private static final int PIXELS_FOR_ONE = 220;

  /** Longer bars are cut off here. Their figure is written beside them all the same. */
  private static final double MAX_RATIO = 2;

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String of(Map<Case, Row> rows) {
    return new Chart().draw(rows);
  }

  private String draw(Map<Case, Row> rows) {
    int bottom = TOP + ROW * rows.size();
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12'>",
        x(MAX_RATIO) + 50, bottom + 12);
    add("<rect width='100%%' height='100%%' fill='#fff'/>");
    add(
        "<text x='12' y='20' font-size='14'>Weft's time over its faster rival's. Shorter is better.</text>");
    int y = TOP;
    for (Map.Entry<Case, Row> entry : rows.entrySet()) {
      bar(entry.getKey().label(), entry.getValue(), y);
      y += ROW;
    }
    add("<path d='M%d %dV%d' stroke='#222' stroke-dasharray='4 3'/>", x(1), TOP - 6, bottom);
    add("<text x='%d' y='%d' text-anchor='middle'>as fast</text>", x(1), TOP - 11);
    add("</svg>");
    return svg.toString();
  }

  private void bar(String label, Row row, int y) {
    String text = label.replace("&", "&amp;").replace("<", "&lt;");
    add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, y + 11, text);
    add(
        "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>",
        LEFT, y, x(row.ratio()) - LEFT, row.ratio() <= 1 ? "#5fa8d3" : "#f0a55b");
    add("<path d='M%d %dH%d' stroke='#444'/>", x(row.lowest()), y + 7, x(row.highest()));
    add("<text x='%d' y='%d'>%s</text>", x(MAX_RATIO) + 10, y + 11, Table.ratio(row.ratio()));
  }

  private static int x(double ratio) {
    return LEFT + (int) Math.round(Math.min(ratio, MAX_RATIO) * PIXELS_FOR_ONE);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
