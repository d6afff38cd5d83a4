package dev.weft.tests.simulation;

import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.setup.Simulation;
import dev.weft.fabric.transport.PeerId;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.Tape;
import dev.weft.sim.load.Classes;
import dev.weft.sim.network.Network;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/** The job in which a trial runs. */
record Conditions(
    int ranks, Network.Sizes sizes, Map<String, String> settings, Set<Integer> mortals) {
  static final Classes CLASSES =
      new Classes(Conditions.class.getClassLoader(), List.of("dev.weft.tests."));

  /** Short queues, but frames that can carry a message which is long enough for single copy. */
  private static final Network.Sizes TIGHT = new Network.Sizes(2, 4096, 1024, true);

  private static final Network.Sizes ROOMY = new Network.Sizes(1024, 65_536, 16_384, true);

  static Conditions random(SplittableRandom random, int ranks) {
    Network.Sizes sizes = Trial.pick(random, Network.Sizes.SMALLEST, TIGHT, ROOMY);
    String budget = Trial.pick(random, "0", "1K", "12K", "256K", "64M");
    // Slow frames add up, so a minute is no sign of a hang here.
    return new Conditions(
        ranks, sizes, Map.of("unexpected-budget", budget, "stall-seconds", "1000"), Set.of());
  }

  Conditions withMortals(Set<Integer> some) {
    Map<String, String> more = new TreeMap<>(settings);
    more.put("survive", "on");
    return new Conditions(ranks, sizes, more, some);
  }

  /** The most bytes that are worth sending: a few dozen frames, or enough to split a copy. */
  int longestBytes() {
    return Math.min(70_000, 12 * sizes.payloadBytes());
  }

  Scenario scenario(IntConsumer rank) {
    // A rank knows its number from its endpoints, since a trial need not open a session.
    Scenario.Entry entry = _ -> rank.accept(PeerId.index(Simulation.current().newEndpointId()));
    return new Scenario(
        ranks,
        CLASSES,
        entry,
        Settings.defaults().with(settings),
        mortals,
        new Tape(InputStream.nullInputStream()),
        /* variesRandomNumbers= */ true,
        sizes,
        /* isRough= */ true);
  }
}
