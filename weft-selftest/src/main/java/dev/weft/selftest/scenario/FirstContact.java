package dev.weft.selftest.scenario;

import dev.weft.selftest.trial.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Eight members that have never met. In each, platform and virtual threads set off together, and
 * every one of them sends to the same three members, which do likewise, so that connections cross.
 */
final class FirstContact {
  private static final int THREADS = 4;
  private static final int LONGEST = 64;

  private FirstContact() {}

  static void play(Member me) {
    CompletableFuture<Boolean> start = new CompletableFuture<>();
    List<CompletableFuture<Void>> threads = new ArrayList<>();
    for (int i = 1; i < THREADS; i++) {
      int tag = i;
      Executor executor = i < THREADS - 1 ? Member.PLATFORM_THREADS : Thread::startVirtualThread;
      Runnable task =
          () -> {
            start.join();
            greetAll(me, tag);
          };
      threads.add(CompletableFuture.runAsync(task, executor));
    }
    start.complete(true);
    greetAll(me, 0);
    try {
      threads.forEach(CompletableFuture::join);
    } catch (CompletionException wrapped) {
      throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
    }
  }

  private static void greetAll(Member me, int tag) {
    List<Integer> others = partners(me);
    Collections.shuffle(others, me.dice(me.index(), tag));
    List<Letter.Departure> departures =
        others.stream().map(other -> greeting(me, me.index(), other, tag).send()).toList();
    List<Letter.Arrival> arrivals =
        others.stream().map(other -> greeting(me, other, me.index(), tag).receive()).toList();
    departures.forEach(Letter.Departure::await);
    arrivals.forEach(Letter.Arrival::await);
  }

  /** The member opposite, and one on either side at a distance that the seed picks. */
  private static List<Integer> partners(Member me) {
    int half = me.count() / 2;
    int distance = me.dice().nextInt(1, half);
    List<Integer> partners = new ArrayList<>();
    for (int step : new int[] {distance, half, me.count() - distance}) {
      partners.add((me.index() + step) % me.count());
    }
    return partners;
  }

  private static Letter greeting(Member me, int from, int to, int tag) {
    return new Letter(me, from, to, tag, me.dice(from, to, tag).nextInt(1, LONGEST));
  }
}
