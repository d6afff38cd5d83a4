package dev.weft.tests.hang;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random program, and what becomes of it by the rules of MPI. It starts as a list of events that
 * would run in order. Then some of one rank's steps may be swapped or left out. Every message has a
 * tag of its own, so that the outcome does not depend on timing.
 */
public record Script(int ranks, List<List<Step>> steps) {
  public enum Verb {
    /** A small message, which is buffered. */
    SEND,
    SEND_LARGE,
    SEND_SYNCHRONOUSLY,
    RECEIVE,
    RECEIVE_FROM_ANY,
    PROBE,
    START_RECEIVE,
    /** For one or for all of the receives that have been started, and not yet waited for. */
    WAIT_ANY,
    WAIT_ALL,
    BARRIER,
    PAUSE
  }

  public record Step(Verb verb, int peer, int tag) {}

  /** Where each rank stops: at the number of its steps, if it finishes. */
  public int[] ends() {
    int[] at = new int[ranks];
    for (boolean moved = true; moved; ) {
      moved = false;
      for (int rank = 0; rank < ranks; rank++) {
        for (; at[rank] < steps.get(rank).size() && canPass(rank, at); at[rank]++) {
          moved = true;
        }
      }
    }
    return at;
  }

  public boolean deadlocks() {
    int[] ends = ends();
    return IntStream.range(0, ranks).anyMatch(rank -> ends[rank] < steps.get(rank).size());
  }

  private boolean canPass(int rank, int[] at) {
    Step step = steps.get(rank).get(at[rank]);
    return switch (step.verb) {
      case SEND, START_RECEIVE, PAUSE -> true;
      case SEND_LARGE, SEND_SYNCHRONOUSLY ->
          begun(step.peer, at).anyMatch(it -> it.tag == step.tag && it.verb != Verb.PROBE);
      case RECEIVE, RECEIVE_FROM_ANY -> isSent(step, at);
      // A swap may have put it after the receive, which then takes the message.
      case PROBE ->
          isSent(step, at)
              && begun(rank, at).noneMatch(it -> it.tag == step.tag && it.verb != Verb.PROBE);
      case WAIT_ANY, WAIT_ALL -> canPassWait(rank, at);
      case BARRIER ->
          IntStream.range(0, ranks).allMatch(other -> barriers(other, at) >= barriers(rank, at));
    };
  }

  /** Each waitAny uses up one receive, whichever that is, and a waitAll all that are left. */
  private boolean canPassWait(int rank, int[] at) {
    int started = 0;
    int sent = 0;
    int used = 0;
    for (Step step : begun(rank, at).toList()) {
      if (step.verb == Verb.START_RECEIVE) {
        started++;
        sent += isSent(step, at) ? 1 : 0;
      }
      used =
          step.verb == Verb.WAIT_ALL
              ? started
              : step.verb == Verb.WAIT_ANY ? Math.min(started, used + 1) : used;
    }
    return sent >= used;
  }

  private boolean isSent(Step receive, int[] at) {
    return begun(receive.peer, at).anyMatch(it -> it.tag == receive.tag);
  }

  private long barriers(int rank, int[] at) {
    return begun(rank, at).filter(it -> it.verb == Verb.BARRIER).count();
  }

  private Stream<Step> begun(int rank, int[] at) {
    return steps.get(rank).stream().limit(at[rank] + 1L);
  }

  public static Script random(long seed, int ranks) {
    SplittableRandom random = new SplittableRandom(seed);
    List<List<Step>> steps = Stream.<List<Step>>generate(ArrayList::new).limit(ranks).toList();
    for (int tag = 1; tag <= 12; tag++) {
      int from = random.nextInt(ranks);
      int to = (from + 1 + random.nextInt(ranks - 1)) % ranks;
      Verb receive =
          List.of(Verb.RECEIVE, Verb.RECEIVE_FROM_ANY, Verb.START_RECEIVE).get(random.nextInt(3));
      steps
          .get(from)
          .add(
              new Step(
                  List.of(Verb.SEND, Verb.SEND_LARGE, Verb.SEND_SYNCHRONOUSLY)
                      .get(random.nextInt(3)),
                  to,
                  tag));
      if (random.nextInt(6) == 0) {
        steps.get(to).add(new Step(Verb.PROBE, from, tag));
      }
      steps.get(to).add(new Step(receive, from, tag));
      switch (random.nextInt(10)) {
        case 0 -> steps.forEach(list -> list.add(plain(Verb.BARRIER)));
        case 1, 2 -> steps.get(to).add(plain(Verb.WAIT_ANY));
        case 3 -> steps.get(to).add(plain(Verb.WAIT_ALL));
        default -> {}
      }
    }
    List<Step> victim = steps.get(random.nextInt(ranks));
    for (int swaps = random.nextInt(3); swaps > 0 && !victim.isEmpty(); swaps--) {
      Collections.swap(victim, random.nextInt(victim.size()), random.nextInt(victim.size()));
    }
    victim.removeIf(step -> step.verb.name().startsWith("SEND") && random.nextInt(25) == 0);
    if (random.nextInt(3) == 0) {
      List<Step> late = steps.get(random.nextInt(ranks));
      late.add(random.nextInt(late.size() + 1), plain(Verb.PAUSE));
    }
    steps.forEach(list -> list.addAll(List.of(plain(Verb.WAIT_ALL), plain(Verb.BARRIER))));
    return new Script(ranks, steps);
  }

  private static Step plain(Verb verb) {
    return new Step(verb, -1, 0);
  }
}
