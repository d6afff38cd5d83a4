package dev.weft.sim.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  private static final List<Choice> ALL =
      IntStream.range(0, 1000).mapToObj(i -> new Choice(Choice.Kind.LATE, 0, i)).toList();

  private int trials;

  private Shrinker.Trial failingIf(Predicate<List<Choice>> fails) {
    return choices -> {
      trials++;
      return Optional.of(choices).filter(fails);
    };
  }

  @Test
  void itKeepsJustWhatMattersInFewTrials() throws InterruptedException {
    List<Choice> needed = List.of(ALL.get(0), ALL.get(417), ALL.get(999));
    assertThat(Shrinker.shrink(ALL, failingIf(it -> it.containsAll(needed)), () -> true))
        .isEqualTo(needed);
    assertThat(trials).isLessThan(100);
  }

  @Test
  void aFailureThatNeedsNothingTakesOneTrial() throws InterruptedException {
    assertThat(Shrinker.shrink(ALL, failingIf(_ -> true), () -> true)).isEmpty();
    assertThat(trials).isOne();
  }

  @Test
  void aChoiceThatOnlyAnotherHasNeededGoesToo() throws InterruptedException {
    List<Choice> three = ALL.subList(0, 3);
    Set<List<Choice>> failing = Set.of(three, three.subList(1, 3), three.subList(1, 2));
    assertThat(Shrinker.shrink(three, failingIf(failing::contains), () -> true))
        .containsExactly(three.get(1));
  }

  @Test
  void choicesThatATrialNeverMeetsAreDropped() throws InterruptedException {
    Choice needed = ALL.get(3);
    Shrinker.Trial trial =
        choices -> {
          trials++;
          return choices.contains(needed) ? Optional.of(List.of(needed)) : Optional.empty();
        };
    assertThat(Shrinker.shrink(ALL, trial, () -> true)).containsExactly(needed);
    assertThat(trials).isLessThan(6);
  }

  @Test
  void whenTimeIsUpItReturnsWhatStillFails() throws InterruptedException {
    Choice needed = ALL.get(3);
    assertThat(Shrinker.shrink(ALL, failingIf(it -> it.contains(needed)), () -> trials < 2))
        .contains(needed)
        .hasSize(500);
  }
}
