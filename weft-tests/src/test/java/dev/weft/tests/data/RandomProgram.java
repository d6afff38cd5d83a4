package dev.weft.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.SendMode;
import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Seeded random traffic, checked against MPI's rule: a receive takes, from whichever sender, that
 * sender's oldest message that fits and that no earlier receive has taken.
 */
record RandomProgram(Api api) {
  private static final int ROUNDS = 12;
  private static final int MESSAGES_A_RANK = 20;
  private static final int ROOM = 40_000;
  private static final List<Integer> LENGTHS = List.of(0, 8, 8, 8, 97, 300, 5_000, 17_000, ROOM);
  private static final List<SendMode> MODES =
      List.of(SendMode.STANDARD, SendMode.STANDARD, SendMode.SYNCHRONOUS, SendMode.BUFFERED);
  private static final List<Memory> KINDS = List.of(Memory.HEAP_BUFFER, Memory.DIRECT_BYTES);

  private record Letter(int seed, int source, int destination, int tag, int length) {}

  @Scenario
  void receivesFollowTheOrderingRule() {
    for (int seed = 0; seed < ROUNDS; seed++) {
      round(seed);
      api.barrier();
    }
  }

  private void round(int seed) {
    Random shared = new Random(seed);
    Random own = new Random(shared.nextLong() + api.rank());
    List<Letter> letters =
        Stream.generate(
                () ->
                    new Letter(
                        shared.nextInt(),
                        shared.nextInt(api.size()),
                        shared.nextInt(api.size()),
                        shared.nextInt(3),
                        pick(LENGTHS, shared)))
            .limit((long) MESSAGES_A_RANK * api.size())
            .toList();
    List<Letter> due =
        new ArrayList<>(
            letters.stream().filter(letter -> letter.destination == api.rank()).toList());
    List<Runnable> waits = new ArrayList<>();
    for (Letter letter : letters) {
      if (letter.source == api.rank()) {
        if (!due.isEmpty() && own.nextInt(3) == 0) {
          waits.add(post(due, own));
        }
        Block block =
            pick(KINDS, own).holding(api, Type.BYTE, Type.BYTE.random(letter.seed, letter.length));
        waits.add(api.isend(block, letter.destination, letter.tag, pick(MODES, own)));
      }
    }
    // Only now that all its sends have started may a rank block.
    while (!due.isEmpty()) {
      if (own.nextBoolean()) {
        waits.add(post(due, own));
      } else {
        int tag = own.nextBoolean() ? Api.ANY : pick(due, own).tag;
        Block room = room(own);
        Api.Envelope envelope = api.recv(room, Api.ANY, tag);
        check(take(due, envelope.source(), tag), envelope, room);
      }
    }
    Collections.shuffle(waits, own);
    waits.forEach(Runnable::run);
  }

  /** Starts a receive that names its source, so that the model knows at once what it must get. */
  private Runnable post(List<Letter> due, Random random) {
    Letter sample = pick(due, random);
    int tag = random.nextBoolean() ? Api.ANY : sample.tag;
    Letter expected = take(due, sample.source, tag);
    Block room = room(random);
    Supplier<Api.Envelope> receive = api.irecv(room, sample.source, tag);
    return () -> check(expected, receive.get(), room);
  }

  private static Letter take(List<Letter> due, int source, int tag) {
    Letter oldest =
        due.stream()
            .filter(letter -> letter.source == source && (tag == Api.ANY || letter.tag == tag))
            .findFirst()
            .orElseThrow();
    due.remove(oldest);
    return oldest;
  }

  private static void check(Letter letter, Api.Envelope envelope, Block room) {
    assertThat(envelope).isEqualTo(new Api.Envelope(letter.source, letter.tag, letter.length));
    room.assertHolds(Arrays.copyOf(Type.BYTE.random(letter.seed, letter.length), ROOM), letter);
  }

  private Block room(Random random) {
    return pick(KINDS, random).holding(api, Type.BYTE, new byte[ROOM]);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
