package dev.weft.sim.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Drops choices from a schedule for as long as it still fails: in large runs first, then singly.
 */
public final class Shrinker {
  /** Runs a schedule with only some choices. */
  public interface Trial {
    /** The choices that came to be taken, if it has failed as before. */
    Optional<List<Choice>> failure(List<Choice> choices) throws InterruptedException;
  }

  private Shrinker() {}

  /** Unless time runs out, it returns a list from which no one choice can be dropped. */
  public static List<Choice> shrink(List<Choice> all, Trial trial, BooleanSupplier hasTime)
      throws InterruptedException {
    List<Choice> kept = all;
    int run = kept.size();
    while (run > 0 && hasTime.getAsBoolean()) {
      int before = kept.size();
      for (int end = kept.size(); end > 0 && hasTime.getAsBoolean(); ) {
        int start = Math.max(0, end - run);
        List<Choice> rest = new ArrayList<>(kept);
        rest.subList(start, end).clear();
        kept = trial.failure(rest).orElse(kept);
        end = Math.min(start, kept.size());
      }
      run = run == 1 && kept.size() == before ? 0 : Math.min(kept.size(), Math.ceilDiv(run, 2));
    }
    return kept;
  }
}
