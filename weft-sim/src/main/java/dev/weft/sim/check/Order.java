package dev.weft.sim.check;

import dev.weft.sim.schedule.Seed;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code weft check} asks of the JVM that it starts, as that JVM's arguments. Settings go by
 * variables, as to any rank.
 *
 * @param seed the one schedule to run, if there is to be no search
 * @param mortals the ranks that may be killed
 * @param replayPrefix the command that replays a seed, up to the seed
 * @param replaySuffix and after it
 * @param takesRank whether each rank gets its number in place of the first argument
 * @param program the main class, and then its arguments
 */
public record Order(
    int ranks,
    Optional<Seed> seed,
    Search.Plan plan,
    Set<Integer> mortals,
    String replayPrefix,
    String replaySuffix,
    boolean takesRank,
    List<String> program) {

  /** The class that takes these words. */
  public static final String MAIN_CLASS = Main.class.getName();

  /** The property that names a file which is made when the check has come to its end. */
  public static final String RECEIPT = "weft-check.receipt";

  /** What to say if it has not. */
  public static final String ENDED_JVM =
      "cannot check this program: it has ended the JVM in a way that the check cannot catch";

  public List<String> toWords() {
    List<String> words = new ArrayList<>();
    words.add(Integer.toString(ranks));
    words.add(seed.map(Seed::toString).orElse(""));
    words.add(plan.budget().toString());
    words.add(Long.toString(plan.mostSchedules()));
    words.add(Boolean.toString(plan.comparesOutput()));
    words.add(String.join(",", mortals.stream().map(String::valueOf).toList()));
    words.add(replayPrefix);
    words.add(replaySuffix);
    words.add(Boolean.toString(takesRank));
    words.addAll(program);
    return words;
  }

  static Order fromWords(List<String> all) {
    Deque<String> words = new ArrayDeque<>(all);
    return new Order(
        Integer.parseInt(words.remove()),
        Optional.of(words.remove()).filter(it -> !it.isEmpty()).map(Seed::parse),
        new Search.Plan(
            Duration.parse(words.remove()),
            Long.parseLong(words.remove()),
            Boolean.parseBoolean(words.remove())),
        Stream.of(words.remove().split(","))
            .filter(it -> !it.isEmpty())
            .map(Integer::valueOf)
            .collect(Collectors.toSet()),
        words.remove(),
        words.remove(),
        Boolean.parseBoolean(words.remove()),
        List.copyOf(words));
  }
}
