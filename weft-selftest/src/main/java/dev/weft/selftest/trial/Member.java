package dev.weft.selftest.trial;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** One endpoint of a trial, with its peers. No wait that goes through it lasts for ever. */
public final class Member {
  /** Kept from trial to trial, since starting a thread costs as much as many messages. */
  public static final Executor PLATFORM_THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("member").factory());

  private final int index;
  private final Endpoint endpoint;
  private final List<Peer> peers;
  private final long seed;
  private final Duration patience;
  private final AtomicLong steps = new AtomicLong();

  Member(int index, Endpoint endpoint, List<String> addresses, long seed, Duration patience) {
    this.index = index;
    this.endpoint = endpoint;
    this.peers = addresses.stream().map(endpoint::peer).toList();
    this.seed = seed;
    this.patience = patience;
  }

  public int index() {
    return index;
  }

  /** How many members the trial has. */
  public int count() {
    return peers.size();
  }

  /** The other members, starting with the next. */
  public int[] others() {
    return IntStream.range(1, count()).map(step -> (index + step) % count()).toArray();
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Peer peer(int member) {
    return peers.get(member);
  }

  /** Random numbers that are the same for every member that gives the same keys. */
  public SplittableRandom dice(long... keys) {
    SplittableRandom dice = new SplittableRandom(seed);
    for (long key : keys) {
      dice = new SplittableRandom(dice.nextLong() + key);
    }
    return dice;
  }

  /** How long any one wait may take. */
  public Duration patience() {
    return patience;
  }

  public Request await(Request request) {
    request.await(patience);
    steps.incrementAndGet();
    return request;
  }

  /** Closes the endpoint, which must not take the whole of the patience. */
  public void close() {
    if (!endpoint.close(patience)) {
      throw new Violation(
          "close: still waiting for its peers after " + patience.toMillis() + " ms");
    }
  }

  /** How many waits have ended well. */
  long steps() {
    return steps.get();
  }

  /** Puts the members' numbers in place of their endpoints' names, which are random. */
  String translate(String text) {
    String plain = text;
    for (int member = 0; member < count(); member++) {
      plain = plain.replace(Route.of(peer(member)).name(), "member " + member);
    }
    return plain;
  }
}
