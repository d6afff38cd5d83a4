package dev.weft.mpi.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Runs the schedules of all ranks in one thread. Nothing is buffered: data moves only when a send
 * and its receive are both under way, so a schedule that leans on buffering gets stuck. Memory is
 * arrays of ints.
 */
final class Interpreter {
  /** One rank. Its schedule is for the test to fill. */
  static final class Rank {
    final Schedule schedule = new Schedule();
    final int[] input;
    final int[] output;

    /** The ranks that this one has heard from, directly or not. */
    final Set<Integer> heard = new HashSet<>();

    /** The destination of each message that it has sent. */
    final List<Integer> sentTo = new ArrayList<>();

    long sentBytes;

    private final List<Integer> underWay = new ArrayList<>();
    private int[] scratch = {};
    private int next;

    Rank(int[] input, int[] output) {
      this.input = input;
      this.output = output;
    }

    private int[] read(long place, int step) {
      return IntStream.range(0, (int) schedule.length(step) / Integer.BYTES)
          .map(i -> area(place)[index(place) + i])
          .toArray();
    }

    private void write(long place, int[] values) {
      assertThat(Schedule.area(place)).as("the area written").isNotEqualTo(Schedule.INPUT);
      System.arraycopy(values, 0, area(place), index(place), values.length);
    }

    private int[] area(long place) {
      long area = Schedule.area(place);
      return area == Schedule.INPUT ? input : area == Schedule.OUTPUT ? output : scratch;
    }

    private static int index(long place) {
      return (int) Schedule.offset(place) / Integer.BYTES;
    }

    private Optional<Integer> oldest(int action, int peer) {
      return underWay.stream()
          .filter(step -> schedule.action(step) == action && schedule.rank(step) == peer)
          .findFirst();
    }
  }

  private Interpreter() {}

  /** Runs to the end, with the ranks taking turns in a random order. */
  static void run(List<Rank> ranks, IntBinaryOperator operator, Random random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, ranks.size()).boxed().toList());
    for (int number : order) {
      Rank rank = ranks.get(number);
      rank.scratch = random.ints(rank.schedule.scratchBytes() / Integer.BYTES).toArray();
      rank.heard.add(number);
    }
    for (boolean moved = true; moved; ) {
      moved = false;
      Collections.shuffle(order, random);
      for (int number : order) {
        moved |= advance(ranks.get(number), operator);
        moved |= deliver(ranks, number);
      }
    }
    assertThat(order).as("ranks that are stuck").allMatch(number -> isFinished(ranks.get(number)));
  }

  private static boolean isFinished(Rank rank) {
    return rank.next == rank.schedule.steps() && rank.underWay.isEmpty();
  }

  private static boolean advance(Rank rank, IntBinaryOperator operator) {
    Schedule schedule = rank.schedule;
    int first = rank.next;
    for (; rank.next < schedule.steps(); rank.next++) {
      int step = rank.next;
      int action = schedule.action(step);
      if (sends(action) || action == Schedule.RECEIVE) {
        rank.underWay.add(step);
      } else if (!rank.underWay.isEmpty()) {
        assertThat(action).as("the step after a round's messages").isEqualTo(Schedule.AWAIT);
        break;
      } else if (action != Schedule.AWAIT) {
        int[] values = rank.read(schedule.from(step), step);
        if (action == Schedule.REDUCE) {
          int[] right = rank.read(schedule.right(step), step);
          Arrays.setAll(values, i -> operator.applyAsInt(values[i], right[i]));
        }
        rank.write(schedule.to(step), values);
      }
    }
    return rank.next > first;
  }

  private static boolean deliver(List<Rank> ranks, int source) {
    Rank sender = ranks.get(source);
    boolean moved = false;
    for (Integer send : List.copyOf(sender.underWay)) {
      int destination = sender.schedule.rank(send);
      Rank receiver = ranks.get(destination);
      Optional<Integer> receive = receiver.oldest(Schedule.RECEIVE, source);
      if (sends(sender.schedule.action(send)) && receive.isPresent()) {
        assertThat(receiver.schedule.length(receive.get())).isEqualTo(sender.schedule.length(send));
        receiver.write(
            receiver.schedule.to(receive.get()), sender.read(sender.schedule.from(send), send));
        assertThat(receiver.schedule.method(receive.get())).isEqualTo(sender.schedule.method(send));
        sender.sentTo.add(destination);
        sender.sentBytes += sender.schedule.length(send);
        receiver.heard.addAll(sender.heard);
        sender.underWay.remove(/* element */ send);
        receiver.underWay.remove(/* element */ receive.get());
        moved = true;
      }
    }
    return moved;
  }

  private static boolean sends(int action) {
    return action == Schedule.SEND || action == Schedule.RELAY;
  }
}
