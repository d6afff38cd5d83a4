package dev.weft.sim.schedule;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One schedule. Its number alone decides every choice, by hashing and so in no order. A seed that
 * has been shrunk also lists the only choices to take.
 *
 * <pre>
 * 14              schedule 14
 * 14:l1.0,u2.3    of its choices, only these two
 * 14:none         none of them
 * </pre>
 */
public record Seed(long number, Optional<List<Choice>> only) {
  /** The plain schedule. */
  public static final Seed PLAIN = new Seed(0, Optional.of(List.of()));

  /**
   * Each schedule takes each kind at one occasion in two to one of these powers, or never. Many
   * faults need one kind often and another not at all, which a single rate would hardly give.
   */
  private static final int[] RARITIES = {0, 1, 1, 2, 3, 5, 8, -1, -1, -1};

  private static final int MOST_DOUBLINGS = 9;

  /** In one schedule of so many, a delay may be long enough to outlast a short sleep. */
  private static final int SLUGGISH = 8;

  private static final long LONGEST_DELAY_NANOS = 400_000_000;

  public static Seed of(long number) {
    return new Seed(number, Optional.empty());
  }

  /**
   * Undoes {@link #toString}.
   *
   * @throws IllegalArgumentException with words for the user
   */
  public static Seed parse(String text) {
    String[] parts = text.split(":", 2);
    List<String> words =
        parts.length == 1 || parts[1].equals("none") ? List.of() : List.of(parts[1].split(",", -1));
    List<Choice> choices = words.stream().flatMap(word -> Choice.parse(word).stream()).toList();
    if (!parts[0].matches("[0-9]{1,18}") || choices.size() < words.size()) {
      throw new IllegalArgumentException(
          "is '" + text + "', but must be as a failure has printed it, such as 14 or 14:l1.0,u2.3");
    }
    Seed whole = of(Long.parseLong(parts[0]));
    return parts.length == 1 ? whole : whole.keeping(choices);
  }

  public Seed keeping(List<Choice> choices) {
    return new Seed(number, Optional.of(List.copyOf(choices)));
  }

  /** Which choices it takes. */
  public Predicate<Choice> test() {
    return only.<Predicate<Choice>>map(list -> Set.copyOf(list)::contains).orElse(this::draws);
  }

  private boolean draws(Choice choice) {
    int rarity = RARITIES[Math.floorMod(hash(choice.kind().letter(), -1), RARITIES.length)];
    long mask = (1L << Math.max(rarity, choice.kind().leastRarity)) - 1;
    return rarity >= 0 && (hash(choice, 0) & mask) == 0;
  }

  /** The option that a choice takes, from 0 to below a count. */
  public int option(Choice choice, int count) {
    return Math.floorMod(hash(choice, 1), count);
  }

  /** How long a choice holds something up, where a frame takes one unit to travel. */
  public long delayNanos(Choice choice, long unitNanos) {
    long bits = hash(choice, 2) >>> 1;
    if (Math.floorMod(hash(0, -2), SLUGGISH) == 0 && bits % 4 == 0) {
      return (bits >>> 2) % LONGEST_DELAY_NANOS;
    }
    long least = unitNanos << (bits >>> 2) % (MOST_DOUBLINGS + 1);
    return least + (bits >>> 20) % least;
  }

  private long hash(Choice choice, int purpose) {
    return hash(
        (long) choice.rank() << 32 | choice.occasion(), choice.kind().letter() * 4 + purpose);
  }

  /** Well-mixed bits for a pair of numbers. */
  public long hash(long first, long second) {
    return mix(mix(mix(number) + first) + second);
  }

  /** The finaliser of SplitMix64. */
  private static long mix(long value) {
    long bits = value + 0x9E3779B97F4A7C15L;
    bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    return bits ^ bits >>> 31;
  }

  @Override
  public String toString() {
    return number
        + only.map(
                list ->
                    list.isEmpty()
                        ? ":none"
                        : ":" + String.join(",", list.stream().map(Choice::toString).toList()))
            .orElse("");
  }
}
