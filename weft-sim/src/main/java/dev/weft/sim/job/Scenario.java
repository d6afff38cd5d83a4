package dev.weft.sim.job;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.sim.load.Classes;
import dev.weft.sim.network.Network;
import java.io.InputStream;
import java.util.Set;

/**
 * What to simulate.
 *
 * @param mortals the ranks of which one may be killed
 * @param input what rank 0 reads
 * @param variesRandomNumbers whether the program's own differ from schedule to schedule
 * @param isRough whether frames and threads are disturbed beneath MPI too, to test the library
 */
public record Scenario(
    int ranks,
    Classes classes,
    Entry entry,
    Settings settings,
    Set<Integer> mortals,
    Tape input,
    boolean variesRandomNumbers,
    Network.Sizes sizes,
    boolean isRough) {

  /** What each rank runs. */
  public interface Entry {
    /** Runs it, with the classes of this loader. */
    void run(ClassLoader loader) throws Throwable;

    /** Whether {@code System.exit(0)} is as good an end as a return. */
    default boolean mayExit() {
      return true;
    }

    /** Whether a rank that throws this only withdraws, so that the others are to run on. */
    default boolean withdraws(Throwable thrown) {
      return false;
    }

    /** Whether this is still a failure if some rank has withdrawn. */
    default boolean outweighsWithdrawal(Throwable thrown) {
      return true;
    }
  }

  /** A job with no input, in which nobody is killed. */
  public static Scenario of(int ranks, Classes classes, Entry entry, Settings settings) {
    Tape none = new Tape(InputStream.nullInputStream());
    return new Scenario(
        ranks, classes, entry, settings, Set.of(), none, true, Network.Sizes.USUAL, false);
  }

  /** The same with no limit to how long a rank may wait. */
  public Scenario withoutStalls() {
    Settings patient = settings.with(Setting.STALL_SECONDS, "0");
    return new Scenario(
        ranks, classes, entry, patient, mortals, input, variesRandomNumbers, sizes, isRough);
  }
}
