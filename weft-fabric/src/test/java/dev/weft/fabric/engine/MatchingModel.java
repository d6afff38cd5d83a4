package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.PeerId;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes random calls around one receiver, and predicts each outcome with two plain lists. */
final class MatchingModel {
  static final int MEMBERS = 3;

  private static final int[] LENGTHS = {0, 1, 8, 96, 97, 256, 257, 3000, 16_385, 40_000};
  private static final int ALL_TAGS = 7;

  private record Sent(
      int source, long tag, boolean synchronous, MemorySegment payload, Operation operation) {
    boolean fits(long wanted, long wantedTag, long ignore) {
      return (wanted == PeerId.ANY || wanted == source) && ((tag ^ wantedTag) & ~ignore) == 0;
    }
  }

  private record Posted(
      long source, long tag, long ignore, MemorySegment buffer, Operation operation) {}

  private record Match(Sent sent, MemorySegment buffer, Operation receive) {}

  private record Claimed(Sent sent, Operation claim) {}

  private final Cluster cluster;
  private final Member receiver;
  private final Random random;
  private final List<Sent> unexpected = new ArrayList<>();
  private final List<Posted> posted = new ArrayList<>();
  private final List<Claimed> claimed = new ArrayList<>();
  private final List<Match> matches = new ArrayList<>();

  /** Only one sender has messages in flight, so they may race with receives but not each other. */
  private int lastSender;

  MatchingModel(Cluster cluster, long seed) {
    this.cluster = cluster;
    this.receiver = cluster.member(0);
    this.random = new Random(seed);
  }

  void step() {
    long source = random.nextInt(-1, MEMBERS);
    long tag = random.nextInt(ALL_TAGS + 1);
    long ignore = random.nextInt(ALL_TAGS + 1);
    switch (random.nextInt(14)) {
      case 0, 1, 2, 3, 4 -> send(tag);
      case 5, 6, 7, 8 -> receive(source, tag, ignore);
      case 9, 10 -> probe(source, tag, ignore, random.nextBoolean());
      case 11 -> cancelReceive();
      case 12 -> cancelSend();
      default -> receiveClaimed();
    }
  }

  /** Ends every operation, checks each match, and counts them. */
  int finish() {
    while (!posted.isEmpty() || !claimed.isEmpty()) {
      cancelReceive();
      receiveClaimed();
    }
    fence();
    while (!unexpected.isEmpty()) {
      receive(PeerId.ANY, 0, ALL_TAGS);
    }
    for (Match match : matches) {
      assertEnvelope(receiver.succeed(match.receive()), match.sent());
      Memory.assertArrived(match.sent().payload(), match.buffer());
      cluster.member(match.sent().source()).succeed(match.sent().operation());
    }
    probe(PeerId.ANY, 0, ALL_TAGS, /* claim= */ false);
    return matches.size();
  }

  private void send(long tag) {
    if (random.nextInt(3) == 0) {
      fence();
      lastSender = random.nextInt(MEMBERS);
    }
    boolean synchronous = random.nextInt(4) == 0;
    MemorySegment payload = memory();
    Operation operation =
        cluster.member(lastSender).send(0, tag, payload, synchronous ? Engine.SYNCHRONOUS : 0);
    Sent sent = new Sent(lastSender, tag, synchronous, payload, operation);
    for (Posted receive : posted) {
      if (sent.fits(receive.source(), receive.tag(), receive.ignore())) {
        matches.add(new Match(sent, receive.buffer(), receive.operation()));
        posted.remove(receive);
        return;
      }
    }
    unexpected.add(sent);
  }

  private void receive(long source, long tag, long ignore) {
    MemorySegment buffer = memory();
    Operation operation = receiver.receive(source, tag, ignore, buffer);
    Sent sent = oldest(source, tag, ignore);
    if (sent == null) {
      posted.add(new Posted(source, tag, ignore, buffer, operation));
    } else {
      unexpected.remove(sent);
      matches.add(new Match(sent, buffer, operation));
    }
  }

  private void probe(long source, long tag, long ignore, boolean claim) {
    fence();
    Operation probe = receiver.probe(source, tag, ignore, claim, 0);
    Sent sent = oldest(source, tag, ignore);
    assertThat(probe.isCancelled()).isEqualTo(sent == null);
    if (sent != null) {
      assertEnvelope(probe, sent);
      if (claim) {
        unexpected.remove(sent);
        claimed.add(new Claimed(sent, probe));
      }
    }
  }

  private void receiveClaimed() {
    if (!claimed.isEmpty()) {
      Claimed next = claimed.remove(random.nextInt(claimed.size()));
      MemorySegment buffer = memory();
      matches.add(new Match(next.sent(), buffer, receiver.receiveClaimed(next.claim(), buffer)));
    }
  }

  private void cancelReceive() {
    fence();
    if (!matches.isEmpty()) {
      // Too late on both sides, as finish checks.
      Match match = matches.getLast();
      receiver.engine().cancel(match.receive());
      cluster.member(match.sent().source()).engine().cancel(match.sent().operation());
    }
    if (!posted.isEmpty()) {
      Operation receive = posted.remove(random.nextInt(posted.size())).operation();
      receiver.engine().cancel(receive);
      assertThat(receiver.finish(receive).isCancelled()).isTrue();
    }
  }

  /** A send that may have been buffered can go either way, but both sides must agree. */
  private void cancelSend() {
    if (unexpected.isEmpty()) {
      return;
    }
    Sent sent = unexpected.get(random.nextInt(unexpected.size()));
    Member sender = cluster.member(sent.source());
    sender.engine().cancel(sent.operation());
    if (sender.finish(sent.operation()).isCancelled()) {
      unexpected.remove(sent);
    } else {
      assertThat(sent.synchronous()).as("done without a receive").isFalse();
    }
  }

  private Sent oldest(long source, long tag, long ignore) {
    return unexpected.stream().filter(s -> s.fits(source, tag, ignore)).findFirst().orElse(null);
  }

  private void fence() {
    cluster.member(lastSender).fence(receiver, 0);
  }

  private MemorySegment memory() {
    Memory kind = random.nextBoolean() ? Memory.HEAP : Memory.NATIVE;
    return kind.random(random.nextLong(), LENGTHS[random.nextInt(LENGTHS.length)]);
  }

  private static void assertEnvelope(Operation found, Sent sent) {
    assertThat(new long[] {found.peer(), found.tag(), found.signature(), found.length()})
        .containsExactly(sent.source(), sent.tag(), ~sent.tag(), sent.payload().byteSize());
  }
}
