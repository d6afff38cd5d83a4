package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.bench.Stack.Role;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultsTest {
  private final Stack weft = stack("Weft", Role.SUBJECT);
  private final Stack a = stack("A", Role.RIVAL);
  private final Stack b = stack("B", Role.RIVAL);
  private final Stack floor = stack("Floor", Role.FLOOR);
  private final Results results = new Results(List.of(weft, a, b, floor));

  @Test
  void theRatioIsTheMedianOverRoundsAgainstEachRoundsFasterRival() {
    addRound(List.of(100.0), List.of(200.0), List.of(400.0));
    addRound(List.of(300.0), List.of(400.0), List.of(100.0));
    addRound(List.of(200.0), List.of(250.0), List.of(500.0));

    assertThat(lastRow())
        .isEqualTo(
            "| latency, 8 B direct | 200 ns | 250 ns | 400 ns | 50 ns | 0.80 | 0.50 to 3.00 | 0.90 |");
  }

  @Test
  void turnsAreComparedWithThoseBesideThemAndAMissIsSaid() {
    addRound(
        List.of(100.0, 200.0, 900.0), List.of(50.0, 800.0, 450.0), List.of(900.0, 900.0, 900.0));

    assertThat(lastRow()).endsWith("| 2.00 | 2.00 to 2.00 | misses 0.90 |");
    assertThat(results.chart()).contains(">latency, 8 B direct<", ">2.00<").endsWith("</svg>\n");
  }

  @Test
  void anEarlyTimeIsComparedWithTheSameStacksLast() {
    results.addEarly(Case.ALL.getLast(), weft, 600, 200);
    results.addEarly(Case.ALL.getLast(), a, 100, 100);

    assertThat(lastRow()).endsWith("| 600 ns | 100 ns | | | 3.00 | 3.00 to 3.00 | misses 1.50 |");
  }

  private void addRound(List<Double> own, List<Double> ofA, List<Double> ofB) {
    results.add(Case.ALL.getFirst(), Map.of(weft, own, a, ofA, b, ofB, floor, List.of(50.0)));
  }

  private String lastRow() {
    return results.table().getLast().replaceAll(" +", " ");
  }

  private static Stack stack(String name, Role role) {
    return new Stack(name, role, _ -> List.of());
  }
}
