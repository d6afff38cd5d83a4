package dev.weft.sim.job;

import dev.weft.sim.schedule.Choice;
import dev.weft.sim.schedule.Seed;
import java.util.List;

/**
 * What one schedule has led to.
 *
 * @param taken its choices, in order
 * @param trace a digest of every turn and frame, which is the same whenever the seed is
 * @param notes what the library has told the user
 * @param unrepeatable what the program has done that no seed controls
 */
public record Outcome(
    Seed seed,
    Verdict verdict,
    List<Taken> taken,
    long trace,
    List<Transcript> stdout,
    List<Transcript> stderr,
    List<String> notes,
    List<String> unrepeatable,
    long frames,
    long connections) {

  /**
   * A choice. It has words only if they were asked for.
   *
   * @param who such as "rank 1"
   * @param place such as "Race.java:20"
   * @param what such as "send waits for its receive"
   */
  public record Taken(Choice choice, String who, String place, String what) {}

  public List<Choice> choices() {
    return taken.stream().map(Taken::choice).toList();
  }

  public Outcome with(Verdict other) {
    return new Outcome(
        seed, other, taken, trace, stdout, stderr, notes, unrepeatable, frames, connections);
  }
}
