package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
  @Test
  void theRatioIsTheMedianOverRoundsAgainstEachRoundsFasterStack() {
    List<String> stacks = List.of("Weft", "A", "B");
    double[][] rounds = {{100, 200, 400}, {300, 400, 100}, {200, 250, 500}};
    Results results = new Results(stacks, "the faster C");
    for (double[] round : rounds) {
      for (int stack = 0; stack < round.length; stack++) {
        results.add(Case.ALL.getFirst(), stacks.get(stack), round[stack]);
      }
    }

    assertThat(results.table().getLast().replaceAll(" +", " "))
        .isEqualTo(
            "| latency, 8 B direct | 0.200 us | 0.250 us | 0.400 us | 0.80 | 0.50 to 3.00 |");
  }
}
