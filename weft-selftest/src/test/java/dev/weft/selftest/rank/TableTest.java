package dev.weft.selftest.rank;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void aCrashIsBlamedOnTheRunThatWasUnderWay() {
    Table table = new Table(List.of("doorbell", "patterns"), 1);
    for (String line : List.of("start doorbell 8", "pass doorbell 8 900 shm", "start doorbell 9")) {
      Journal.read(line, table);
    }

    assertThat(table.passed()).isFalse();
    assertThat(table.lines())
        .containsSubsequence(
            "doorbell        shm                pass 1/1           FAIL 0/1",
            "patterns        -                  only 0/1           only 0/1",
            "doorbell failed with the smallest sizes and --seed 9:",
            "  the job ended during this run");
  }
}
