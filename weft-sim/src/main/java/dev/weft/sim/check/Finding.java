package dev.weft.sim.check;

import dev.weft.sim.job.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The result of a search.
 *
 * @param schedules how many have been run to their end
 * @param failure the schedule to report, shrunk and with words for its choices
 * @param repeats false if one seed has been seen to give two different runs
 * @param notes what the library has told the user in any schedule
 * @param unrepeatable what the program has done that no seed controls
 */
public record Finding(
    long schedules,
    Duration time,
    Optional<Outcome> failure,
    boolean repeats,
    List<String> notes,
    List<String> unrepeatable) {

  /** As an exit status. */
  public int status() {
    return failure.map(it -> it.verdict().status()).orElse(0);
  }
}
