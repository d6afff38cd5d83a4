package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Two endpoints that dial each other at once end with one connection, and lose nothing. */
class CrossedConnectsTest {
  /** Connect, hello, hello, proof, verdict, and the reading of the verdict. */
  private static final int STEPS = 6;

  /** Each side dials either the other's address, or a port at which it expects nobody special. */
  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void everyInterleavingOfTheTwoHandshakes(boolean lowerIsBlind, boolean higherIsBlind)
      throws IOException {
    Set<Long> winners = new HashSet<>();
    for (int order = 0; order < 1 << (2 * STEPS); order++) {
      if (Integer.bitCount(order) == STEPS) {
        try {
          winners.add(cross(order, lowerIsBlind, higherIsBlind));
        } catch (AssertionError failure) {
          throw new AssertionError("in the order " + Integer.toBinaryString(order), failure);
        }
      }
    }
    assertThat(winners).containsExactlyInAnyOrder(0L, 1L);
  }

  /** Each bit of the order says whose connection takes the next step. Returns whose is kept. */
  private static long cross(int order, boolean... blind) throws IOException {
    FakeWorld world = new FakeWorld();
    try (Recorder a = world.transport(0);
        Recorder b = world.transport(1)) {
      List<Recorder> both = List.of(a, b);
      List<Dial> dials = new ArrayList<>();
      Traffic traffic = new Traffic(a, b);
      boolean[] started = new boolean[2];
      for (int step = 0; step < 2 * STEPS; step++) {
        int side = (order >> step) & 1;
        world.allowed = end -> end.dialer == side;
        world.turns = started[side] ? 1 : 0;
        if (!started[side] && blind[side]) {
          dials.add(
              tcp(both.get(side)).dial(tcp(both.get(1 - side)).places().getFirst(), Mode.secret()));
        } else if (!started[side]) {
          both.get(side).linkTo(both.get(1 - side));
        }
        started[side] = true;
        a.poll();
        b.poll();
        traffic.offer();
      }
      world.allowed = _ -> true;
      world.turns = Long.MAX_VALUE;
      for (int round = 0; round < 30; round++) {
        world.nanos += 20_000_000;
        a.poll();
        b.poll();
        traffic.offer();
      }
      traffic.check();
      assertThat(dials).allMatch(dial -> dial.reached() != PeerId.ANY);
      List<FakeWorld.End> open = world.ends.stream().filter(end -> !end.closed).toList();
      assertThat(open).hasSize(2).contains(open.getFirst().other);
      return open.getFirst().dialer;
    }
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void everyOrderOfPollsOnRealSockets(Mode mode) throws IOException {
    for (int order = 0; order < 1 << 7; order++) {
      try (Recorder a = mode.bare(0);
          Recorder b = mode.bare(1)) {
        Link there = a.linkTo(b);
        Link back = b.linkTo(a);
        Traffic traffic = new Traffic(a, b);
        for (int step = 0; step < 7; step++) {
          (((order >> step) & 1) == 0 ? a : b).poll();
          traffic.offer();
        }
        Recorder.pollUntil(traffic::offer, a, b);
        traffic.check();
        // Of one connection, only one end is at a port that listens.
        assertThat(leadsTo(there, b)).isNotEqualTo(leadsTo(back, a));
      }
    }
  }

  private static boolean leadsTo(Link link, Recorder listener) {
    return link.route().endsWith(":" + tcp(listener).places().getFirst().getPort());
  }

  private static TcpTransport tcp(Recorder recorder) {
    return (TcpTransport) recorder.transport;
  }

  /** Three frames each way, offered as early as the links take them. */
  private static final class Traffic {
    private final List<Recorder> both;
    private final List<Sent> frames =
        Stream.of(0, 10, 200).map(length -> Sent.random(new Random(length), length)).toList();
    private final int[] offered = new int[2];

    Traffic(Recorder a, Recorder b) {
      both = List.of(a, b);
    }

    /** Returns whether all have arrived. */
    boolean offer() {
      for (int side = 0; side < 2; side++) {
        Link link = both.get(side).links.get(1L - side);
        if (link != null
            && offered[side] < frames.size()
            && frames.get(offered[side]).offerTo(link) == Offer.ACCEPTED) {
          offered[side]++;
        }
      }
      return both.stream()
          .allMatch(each -> each.frames.size() >= frames.size() && each.transport.isDrained());
    }

    void check() {
      for (Recorder each : both) {
        assertThat(each.losses).isEmpty();
        assertThat(each.frames).isEqualTo(frames);
        assertThat(each.transport.isDrained()).as("no dial is left").isTrue();
      }
    }
  }
}
