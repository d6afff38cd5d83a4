package dev.weft.fabric.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class UnexpectedMessagesTest {
  private record Arrived(
      int number, UnexpectedMessages.Entry<Integer> entry, long source, long tag) {}

  @Property(seed = "2", tries = 200)
  void agreesWithAList(@ForAll long seed, @ForAll @IntRange(min = 2, max = 7) int addsInTen) {
    Random random = new Random(seed);
    UnexpectedMessages<Integer> messages = new UnexpectedMessages<>();
    List<Arrived> model = new ArrayList<>();
    // Entries are used again, as the engine's pool does.
    Deque<Arrived> removed = new ArrayDeque<>();
    for (int step = 0; step < 400; step++) {
      if (model.isEmpty() || random.nextInt(10) < addsInTen) {
        Arrived old =
            removed.isEmpty()
                ? new Arrived(step, new UnexpectedMessages.Entry<>(step), 0, 0)
                : removed.pop();
        Arrived next =
            new Arrived(old.number(), old.entry(), Pattern.source(random), Pattern.tag(random));
        messages.add(next.entry(), next.source(), next.tag());
        model.add(next);
      } else if (random.nextBoolean()) {
        removed.push(model.remove(random.nextInt(model.size())));
        messages.remove(removed.peek().entry());
      }
      Pattern pattern = Pattern.random(random);
      Integer oldest =
          model.stream()
              .filter(it -> pattern.takes(it.source(), it.tag()))
              .map(Arrived::number)
              .findFirst()
              .orElse(null);
      assertThat(messages.find(pattern.source(), pattern.tag(), pattern.ignore()))
          .isEqualTo(oldest);
      assertThat(messages.size()).isEqualTo(model.size());
    }
  }

  @Test
  void aSearchSeesOnlyMessagesWithItsEnvelopeOldestFirst() {
    UnexpectedMessages<Integer> messages = new UnexpectedMessages<>();
    for (int i = 0; i < 30_000; i++) {
      messages.add(new UnexpectedMessages.Entry<>(i), i % 2, i % 10_000);
    }
    List<Integer> seen = new ArrayList<>();
    assertThat(messages.find(1, 7, it -> seen.add(it) && it > 20_000)).isEqualTo(20_007);
    assertThat(seen).containsExactly(7, 10_007, 20_007);
    assertThat(messages.find(1, 7, _ -> false)).isNull();
  }
}
