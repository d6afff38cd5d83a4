package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Exposure;
import dev.weft.mpi.Op;
import dev.weft.mpi.RemoteData;
import dev.weft.mpi.Request;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Random accesses with random datatypes, on every kind of window and in every kind of epoch,
 * against a serial model. Every rank draws the same program. Each origin has a zone of its own in
 * each target, and they all add into one more.
 */
record RandomAccesses(Communicator world) {
  private static final long SEED = 20_251_225;
  private static final int ZONE = 24_000;

  /** About how many all the ranks make in one epoch. */
  private static final int ACCESSES = 48;

  private enum Home {
    ARRAY,
    SWAPPED_BUFFER,
    ALLOCATED,
    SHARED,
    DYNAMIC
  }

  private enum Way {
    FENCE,
    LOCK,
    LOCK_ALL,
    START
  }

  private enum Verb {
    PUT,
    GET,
    REPLACE,
    MAX,
    GET_AND_XOR,
    GET_AND_REPLACE,
    GET_ATOMICALLY,
    SWAP,
    COMMON_SUM
  }

  @Scenario
  void agreeWithTheModel() {
    Random random = new Random(SEED + world.size());
    int length = (world.size() + 1) * ZONE;
    for (Home home : Home.values()) {
      int[][] model = new int[world.size()][length];
      Data given =
          home == Home.SWAPPED_BUFFER
              ? Data.of(ByteBuffer.allocateDirect(4 * length).asIntBuffer())
              : Data.of(new int[length]);
      try (Window window = open(home, given)) {
        boolean isGiven = home != Home.ALLOCATED && home != Home.SHARED;
        Data memory = isGiven ? given : Data.of(window.segment()).as(Datatype.INT);
        for (Way way : Way.values()) {
          List<Runnable> checks = new ArrayList<>();
          Step step = new Step(window, home == Home.DYNAMIC ? Integer.BYTES : 1, random, checks);
          runEpoch(window, way, target -> draw(step, model[target], target));
          assertThat(checks).isNotEmpty();
          checks.forEach(Runnable::run);
          world.barrier();
          assertThat(Arrays.mismatch(memory.toArray(int[].class), model[world.rank()]))
              .as("the first wrong index, %s and %s", home, way)
              .isEqualTo(-1);
          world.barrier();
        }
      }
    }
  }

  private Window open(Home home, Data given) {
    return switch (home) {
      case ARRAY, SWAPPED_BUFFER -> Window.of(world, given);
      case ALLOCATED -> Window.allocate(world, Datatype.INT, given.count());
      case SHARED -> Window.allocateShared(world, Datatype.INT, given.count());
      case DYNAMIC -> {
        Window window = Window.dynamic(world);
        given
            .split(LongStream.generate(() -> ZONE).limit(world.size() + 1).toArray())
            .forEach(window::attach);
        world.barrier();
        yield window;
      }
    };
  }

  private void runEpoch(Window window, Way way, IntConsumer accessesTo) {
    Runnable all = () -> IntStream.range(0, world.size()).forEach(accessesTo);
    switch (way) {
      case FENCE -> {
        window.fence();
        all.run();
        window.lastFence();
      }
      case LOCK -> {
        for (int target = 0; target < world.size(); target++) {
          try (Epoch _ = window.lock(target)) {
            accessesTo.accept(target);
          }
        }
      }
      case LOCK_ALL -> {
        try (Epoch _ = window.lockAll()) {
          all.run();
        }
      }
      case START -> {
        try (Exposure _ = window.post(world.group());
            Epoch _ = window.start(world.group())) {
          all.run();
        }
      }
    }
  }

  private void draw(Step step, int[] model, int target) {
    for (int origin = 0; origin < world.size(); origin++) {
      for (int i = 0; i < Math.ceilDiv(ACCESSES, world.size() * world.size()); i++) {
        step.draw(model, origin == world.rank(), origin + 1, target);
      }
    }
  }

  /** Draws one access, applies it to the model, and makes it if it is this rank's. */
  private record Step(Window window, int unit, Random random, List<Runnable> checks) {
    void draw(int[] model, boolean isOwn, int zone, int target) {
      List<Verb> verbs = List.of(Verb.values());
      Verb verb = verbs.get(random.nextInt(verbs.size()));
      Layout layout = verb == Verb.SWAP ? Layout.INT : drawLayout();
      int count = verb == Verb.SWAP ? 1 : drawCount(layout);
      int start =
          (verb == Verb.COMMON_SUM ? 0 : zone * ZONE)
              + random.nextInt(ZONE - count * layout.extent() + 1);
      int[] there = layout.times(count);
      Layout own =
          switch (verb == Verb.SWAP ? 0 : random.nextInt(3)) {
            case 0 -> Layout.INT;
            case 1 -> Layout.INT.vector(layout.indexes().length, 1, 2);
            default -> layout;
          };
      int ownCount = there.length / own.indexes().length;
      int[] here = own.times(ownCount);
      int[] values = new Random(random.nextLong()).ints((long) ownCount * own.extent()).toArray();
      int expected = random.nextBoolean() ? model[start] : random.nextInt();
      boolean asks = random.nextBoolean();
      int[] fetched = new int[values.length];
      for (int i = 0; i < there.length; i++) {
        int old = model[start + there[i]];
        int value = values[here[i]];
        fetched[here[i]] = old;
        model[start + there[i]] =
            switch (verb) {
              case PUT, REPLACE, GET_AND_REPLACE -> value;
              case GET, GET_ATOMICALLY -> old;
              case MAX -> Math.max(old, value);
              case GET_AND_XOR -> old ^ value;
              case SWAP -> old == expected ? value : old;
              case COMMON_SUM -> old + value;
            };
      }
      if (!isOwn) {
        return;
      }
      int[] room = new int[values.length];
      RemoteData place = window.at(target, (long) start * unit).as(layout.type());
      if (verb == Verb.SWAP) {
        room[0] = place.compareAndSwap(expected, values[0]);
      } else {
        Data data = Data.of(values).as(own.type(), ownCount);
        issue(verb, asks, place, data, Data.of(room).as(own.type(), ownCount));
      }
      int[] due = verb.name().startsWith("GET") || verb == Verb.SWAP ? fetched : room.clone();
      checks.add(
          () ->
              assertThat(Arrays.mismatch(room, due))
                  .as("the first wrong index of %s of %d of %s", verb, count, layout.type())
                  .isEqualTo(-1));
    }

    private void issue(Verb verb, boolean asks, RemoteData place, Data data, Data result) {
      Request request =
          !asks
              ? null
              : switch (verb) {
                case PUT -> place.iput(data);
                case GET -> place.iget(result);
                case MAX -> place.iaccumulate(data, Op.MAX);
                case GET_AND_XOR -> place.igetAccumulate(data, result, Op.XOR);
                default -> null;
              };
      if (request != null) {
        checks.add(() -> assertThat(request.test()).as("a request after its epoch").isPresent());
        return;
      }
      switch (verb) {
        case PUT -> place.put(data);
        case GET -> place.get(result);
        case REPLACE -> place.replace(data);
        case MAX -> place.accumulate(data, Op.MAX);
        case GET_AND_XOR -> place.getAccumulate(data, result, Op.XOR);
        case GET_AND_REPLACE -> place.getAndReplace(data, result);
        case GET_ATOMICALLY -> place.getAtomically(result);
        default -> place.accumulate(data, Op.SUM);
      }
    }

    /** Now and then its blocks are on either side of the length that travels alone. */
    private Layout drawLayout() {
      return random.nextInt(8) == 0
          ? Layout.INT.vector(2, 8_190 + random.nextInt(5), 9_000)
          : Layout.random(random, random.nextInt(4));
    }

    /** Small, or about one batch, or about the length that travels alone, or anything. */
    private int drawCount(Layout layout) {
      int ints =
          switch (random.nextInt(6)) {
            case 0 -> 4_070 + random.nextInt(40);
            case 1 -> 8_190 + random.nextInt(5);
            case 2 -> random.nextInt(ZONE);
            default -> random.nextInt(40);
          };
      return Math.clamp(ints / layout.indexes().length, 1, ZONE / layout.extent());
    }
  }
}
