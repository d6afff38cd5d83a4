package dev.weft.fabric.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostedReceivesTest {
  private record Posted(Node<Integer> node, Pattern pattern) {}

  @Property(seed = "1", tries = 200)
  void agreesWithAList(@ForAll long seed, @ForAll @IntRange(min = 2, max = 8) int postsInTen) {
    Random random = new Random(seed);
    PostedReceives<Integer> receives = new PostedReceives<>();
    List<Posted> model = new ArrayList<>();
    for (int step = 0; step < 600; step++) {
      if (model.isEmpty() || random.nextInt(10) < postsInTen) {
        Pattern pattern = Pattern.random(random);
        model.add(new Posted(new Node<>(step), pattern));
        receives.post(model.getLast().node(), pattern.source(), pattern.tag(), pattern.ignore());
      } else if (random.nextInt(4) == 0) {
        receives.remove(model.remove(random.nextInt(model.size())).node());
      } else {
        long source = Pattern.source(random);
        long tag = Pattern.tag(random);
        Posted oldest =
            model.stream().filter(it -> it.pattern().takes(source, tag)).findFirst().orElse(null);
        assertThat(receives.take(source, tag))
            .isEqualTo(oldest == null ? null : oldest.node().owner);
        model.remove(oldest);
      }
    }
    assertThat(receives.all().stream().sorted().toList())
        .isEqualTo(model.stream().map(it -> it.node().owner).toList());
  }

  /** A look-up walks one chain of queues, so the longest chain bounds its work. */
  @ParameterizedTest
  @CsvSource({"1, 0", "1, 16", "1, 32", "1, 44", "300, 0", "300, 32", "100000, 0"})
  void unrelatedReceivesDoNotLengthenALookUp(int sources, int tagShift) {
    PostedReceives<Integer> receives = new PostedReceives<>();
    List<Node<Integer>> nodes = IntStream.range(0, 100_000).mapToObj(Node<Integer>::new).toList();
    for (Node<Integer> node : nodes) {
      receives.post(node, node.owner % sources, (long) (node.owner / sources) << tagShift, 0);
    }
    // Receives are hashed once a message has come out of turn.
    assertThat(receives.take(0, -1)).isNull();
    assertThat(nodes.getLast().sequence).as("its number in the table").isPositive();
    int longest = 0;
    for (Node<Integer> node : nodes) {
      int chain = 0;
      for (Node<Integer> queue = node; queue != null; queue = queue.nextQueue) {
        longest = Math.max(longest, ++chain);
      }
    }
    // The worst stride, 65,536, gives 15. A hash that dropped bits would give thousands.
    assertThat(longest).isLessThanOrEqualTo(16);
  }
}
