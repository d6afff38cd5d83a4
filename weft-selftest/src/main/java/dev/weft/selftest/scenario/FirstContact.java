package dev.weft.selftest.scenario;

import dev.weft.selftest.trial.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Eight members that have never met. In each, platform and virtual threads set off together, and
 * every one of them sends to all the other members, so that connections cross.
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
      Thread.Builder builder = i == 1 ? Thread.ofPlatform().daemon() : Thread.ofVirtual();
      Runnable task =
          () -> {
            start.join();
            greetAll(me, tag);
          };
      threads.add(CompletableFuture.runAsync(task, builder::start));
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
    List<Integer> others = new ArrayList<>(Arrays.stream(me.others()).boxed().toList());
    Collections.shuffle(others, me.dice(me.index(), tag));
    List<Letter.Departure> departures =
        others.stream().map(other -> greeting(me, me.index(), other, tag).send()).toList();
    List<Letter.Arrival> arrivals =
        others.stream().map(other -> greeting(me, other, me.index(), tag).receive()).toList();
    departures.forEach(Letter.Departure::await);
    arrivals.forEach(Letter.Arrival::await);
  }

  private static Letter greeting(Member me, int from, int to, int tag) {
    return new Letter(me, from, to, tag, me.dice(from, to, tag).nextInt(1, LONGEST));
  }
}
