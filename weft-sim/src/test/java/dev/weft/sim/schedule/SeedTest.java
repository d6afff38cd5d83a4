package dev.weft.sim.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedTest {
  private static final List<Choice> MANY =
      Stream.of(Choice.Kind.values())
          .flatMap(kind -> IntStream.range(0, 40).mapToObj(i -> new Choice(kind, i % 4, i / 4)))
          .toList();

  private static List<Choice> takenBy(Seed seed) {
    return MANY.stream().filter(seed.test()).toList();
  }

  @Test
  void whatIsPrintedIsParsed() {
    for (Seed seed : List.of(Seed.PLAIN, Seed.of(14), Seed.of(7).keeping(MANY))) {
      assertThat(Seed.parse(seed.toString())).isEqualTo(seed);
    }
    assertThat(Seed.parse("14:l1.0,u2.3").only().orElseThrow())
        .containsExactly(
            new Choice(Choice.Kind.LATE, 1, 0), new Choice(Choice.Kind.UNBUFFERED, 2, 3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-1",
        "x",
        "1:",
        "1:l1",
        "1:x1.0",
        "1:l1.0,",
        "1:none,l1.0",
        "1:l1.9999999999",
        "9999999999999999999"
      })
  void otherTextIsRefused(String text) {
    assertThatThrownBy(() -> Seed.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("is '" + text + "', but must be");
  }

  @Test
  void aShrunkSeedTakesOnlyItsChoicesAndTakesThemAsBefore() {
    Seed whole = Seed.of(5);
    List<Choice> few = takenBy(whole).subList(0, 3);
    Seed shrunk = whole.keeping(few);
    assertThat(takenBy(Seed.PLAIN)).isEmpty();
    assertThat(takenBy(shrunk)).isEqualTo(few);
    for (Choice choice : few) {
      assertThat(shrunk.option(choice, 1000)).isEqualTo(whole.option(choice, 1000));
      assertThat(shrunk.delayNanos(choice, 1000)).isEqualTo(whole.delayNanos(choice, 1000));
    }
  }

  @Test
  void eachKindIsTakenBySomeEarlySchedulesAndLeftOutByOthers() {
    for (Choice.Kind kind : Choice.Kind.values()) {
      assertThat(
              IntStream.rangeClosed(1, 30)
                  .mapToObj(
                      number ->
                          takenBy(Seed.of(number)).stream().anyMatch(it -> it.kind() == kind)))
          .as(kind.name())
          .contains(true, false);
    }
  }

  @Test
  void optionsAndDelaysStayInTheirRanges() {
    for (int number = 1; number <= 30; number++) {
      Seed seed = Seed.of(number);
      assertThat(MANY.stream().map(it -> seed.option(it, 3))).containsOnly(0, 1, 2);
      assertThat(MANY.stream().map(it -> seed.delayNanos(it, 1000)))
          .allMatch(nanos -> nanos >= 0 && nanos < 400_000_000);
    }
  }
}
