package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;
import static dev.weft.tests.simulation.Trial.pick;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.Bell;
import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.PeerId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** One thread of {@link Traffic}. It picks a way to make each call, and to wait for it. */
final class Worker {
  final Node node;
  final int number;
  final List<Runnable> steps = new ArrayList<>();

  private final SplittableRandom random;
  private final List<Errand> unawaited = new ArrayList<>();

  /** The receives of each stream, as they were posted: each says which letter it has got. */
  private final Map<Long, List<Errand>> receives = new LinkedHashMap<>();

  private Thread thread;
  private boolean hasRung;
  private final Bell bell = new Bell(this::ring);

  Worker(Node node, int number, SplittableRandom random) {
    this.node = node;
    this.number = number;
    this.random = random;
  }

  void run() {
    thread = Thread.currentThread();
    steps.forEach(Runnable::run);
    if (!unawaited.isEmpty()) {
      node.engine.awaitAll(unawaited.stream().map(it -> it.operation).toArray(Operation[]::new));
      unawaited.forEach(Errand::settle);
    }
  }

  void send(Letter letter, boolean mayWait) {
    int flags = pick(random, 0, 0, 0, Engine.SYNCHRONOUS, Engine.DETACHED);
    boolean blocks = mayWait && flags != Engine.DETACHED && random.nextInt(3) == 0;
    Errand send = startSend(letter, flags | (blocks ? Engine.WAIT : 0));
    if (flags != Engine.DETACHED) {
      finish(send, mayWait);
    }
  }

  private Errand startSend(Letter letter, int flags) {
    byte[] content = Letter.bytes(letter.number, letter.length);
    Errand send = errand("the send of " + letter, content, it -> checkFailure(it, letter));
    letter.send = send;
    node.engine.send(send.operation, letter.to.node.id, tagOf(letter), letter.number, flags);
    return node.track(send);
  }

  /** Only one stream in two has tags that differ, which its receives then ignore. */
  private static long ignoredOf(Letter letter) {
    return (letter.from.number + letter.to.number) % 2 * Letter.LOW_BITS;
  }

  private static long tagOf(Letter letter) {
    return letter.stream() | (letter.number & ignoredOf(letter));
  }

  void sendAndCancel(Letter letter) {
    cancel(startSend(letter, 0));
  }

  void receiveAndCancel(Letter letter) {
    cancel(post(letter, letter.from.node.id, 0));
  }

  private void cancel(Errand errand) {
    Latch.sleep(pick(random, 0, 2_000, 50_000));
    node.engine.cancel(errand.operation);
    await(errand);
  }

  void receive(Letter letter) {
    // A receive from any peer does not end when the sender goes.
    boolean isSure = letter.from.node.fate == Traffic.Fate.STAYS && node.fate == Traffic.Fate.STAYS;
    long source = isSure && random.nextBoolean() ? PeerId.ANY : letter.from.node.id;
    int way = random.nextInt(8);
    if (way < 2) {
      Operation probe = new Operation();
      node.engine.probe(probe, source, letter.stream(), ignoredOf(letter), way == 0, Engine.WAIT);
      check(!isSure || probe.signature() == letter.number, "a probe has missed %s", letter);
      if (way == 0 && probe.failure() == null) {
        Latch.sleep(pick(random, 0, 0, 50_000));
        Errand receive = newReceive(letter);
        node.engine.receiveClaimed(receive.operation, probe.takeClaimed(), node.receiveFlags());
        finish(node.track(receive), /* mayWait= */ true);
        return;
      }
    } else if (way == 2) {
      Errand first = post(letter, source, 0);
      cancel(first);
      if (!first.operation.isCancelled()) {
        return;
      }
    }
    finish(post(letter, source, pick(random, 0, 0, Engine.WAIT)), /* mayWait= */ true);
  }

  private Errand post(Letter letter, long source, int flags) {
    Errand receive = newReceive(letter);
    node.engine.receive(
        receive.operation, source, letter.stream(), ignoredOf(letter), flags | node.receiveFlags());
    return node.track(receive);
  }

  /** Some have too little room, and one that has none is a discard. */
  private Errand newReceive(Letter letter) {
    int room = random.nextInt(8) > 0 ? letter.length : pick(random, 0, letter.length / 2);
    Errand receive =
        errand(
            "the receive of " + letter,
            new byte[room],
            it -> {
              checkFailure(it, letter);
              node.onReceipt(it);
            });
    receives.computeIfAbsent(letter.stream(), _ -> new ArrayList<>()).add(receive);
    return receive;
  }

  private void checkFailure(Errand errand, Letter letter) {
    if (!letter.isWithdrawn || !node.traffic.isHasty) {
      checkFailure(errand, letter.from.equals(this) ? letter.to.node : letter.from.node);
    }
  }

  private void checkFailure(Errand errand, Node other) {
    boolean mayFail = node.fate != Traffic.Fate.STAYS || other.fate != Traffic.Fate.STAYS;
    Object failure = errand.operation.failure();
    check(mayFail || failure == null, "%s has failed: %s", errand, failure);
  }

  /** Adds 1 to a rank's counter, many times at once. */
  void add(Node target, int count) {
    for (int i = 0; i < count; i++) {
      target.additionsBegun++;
      unawaited.add(access(target, Access.Kind.ADD, 0, new byte[0], target::onAddition));
    }
  }

  /** Writes twice to this thread's own part of a rank's memory, and must read the second. */
  void putAndGet(Node target, int length) {
    long offset = target.offsetFor(this);
    byte[] last = Letter.bytes(random.nextInt(), length);
    unawaited.add(access(target, Access.Kind.PUT, offset, Letter.bytes(0, length), _ -> {}));
    unawaited.add(access(target, Access.Kind.PUT, offset, last.clone(), _ -> {}));
    Consumer<Errand> compare =
        it -> check(Arrays.equals(it.bytes(), last), "%s has not read the last put", it);
    await(access(target, Access.Kind.GET, offset, new byte[length], compare));
  }

  private Errand access(
      Node target, Access.Kind kind, long offset, byte[] content, Consumer<Errand> onSuccess) {
    Errand access =
        errand(
            kind + " from " + this + " to rank " + target.rank,
            content,
            it -> {
              if (it.hasSucceeded()) {
                onSuccess.accept(it);
              } else if (!node.traffic.isHasty && target.fate == Traffic.Fate.STAYS) {
                checkFailure(it, target);
              }
            });
    node.engine
        .oneSided()
        .start(access.operation, target.id, new Access(kind, target.key, offset, 1, 0));
    return node.track(access);
  }

  private Errand errand(String name, byte[] content, Consumer<Errand> whenDone) {
    return new Errand(name, content, random.nextBoolean(), whenDone);
  }

  private void finish(Errand errand, boolean mayWait) {
    if (errand.operation.isDone() || (mayWait && random.nextInt(3) > 0)) {
      await(errand);
    } else {
      unawaited.add(errand);
    }
  }

  private void await(Errand errand) {
    Engine engine = node.engine;
    Operation operation = errand.operation;
    int way = random.nextInt(6);
    for (long nanos = 1000; !operation.isDone(); nanos *= 2) {
      switch (way) {
        case 0 -> engine.await(operation, Platform.FOREVER);
        case 1 -> engine.events().await(operation, Platform.FOREVER);
        case 2 -> engine.awaitAny(new Operation[] {operation}, nanos);
        case 3 -> {
          engine.poll();
          Latch.sleep(nanos);
        }
        default -> sleepAtTheDoorbell();
      }
    }
    errand.settle();
  }

  /** The natural loop: the caller has looked, and now arms and sleeps. */
  private void sleepAtTheDoorbell() {
    hasRung = false;
    if (node.engine.events().arm(bell)) {
      while (!hasRung) {
        Latch.platform().park(Platform.FOREVER);
      }
    }
  }

  private void ring() {
    hasRung = true;
    Latch.platform().unpark(thread);
  }

  void judge() {
    for (List<Errand> stream : receives.values()) {
      long last = -1;
      for (Errand receive : stream) {
        if (receive.isSettled() && receive.hasSucceeded()) {
          long got = receive.operation.signature();
          check(got > last, "message %d has overtaken message %d at %s", last, got, this);
          last = got;
        }
      }
    }
  }

  @Override
  public String toString() {
    return "thread " + number + " of rank " + node.rank;
  }
}
