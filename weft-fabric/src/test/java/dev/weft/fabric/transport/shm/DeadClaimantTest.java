package dev.weft.fabric.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.linux.Epoll;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A writer stops between claiming a slot and publishing it. To close it unsealed is to kill it. */
class DeadClaimantTest {
  /** Many times as many as the reader takes to seek a claimant. */
  private static final int POLLS = 500;

  private static final int LONGEST = SharedInbox.DATA_BYTES / 4;

  private final Random random = new Random(7);
  private final SharedInbox inbox = new SharedInbox(4);
  private final Recorder owner = inbox.owner;
  private final Recorder claimant = inbox.writer();
  private final Recorder bystander = inbox.writer();

  DeadClaimantTest() throws IOException {}

  @AfterEach
  void close() {
    inbox.close();
  }

  @Test
  void aSlowClaimantIsNeverSkipped() throws IOException {
    Sent slow = Sent.random(random, LONGEST);
    Runnable publish = inbox.claim(claimant, slow);
    Sent later = send(bystander, 8);
    assertNothingArrives();
    publish.run();
    owner.poll(POLLS);
    assertThat(owner.frames).containsExactly(slow, later);
    assertThat(owner.losses).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, true", "0, false", "256, true", "256, false"})
  void theSlotIsSkippedOnceItsClaimantHasDied(int length, boolean watchedAlive) throws IOException {
    Sent earlier = send(claimant, 8);
    inbox.claim(claimant, Sent.random(random, length));
    Sent later = send(bystander, LONGEST);
    if (watchedAlive) {
      owner.poll(POLLS);
      assertThat(owner.frames).containsExactly(earlier);
    }
    claimant.close();
    owner.poll(POLLS);
    assertThat(owner.frames).containsExactly(earlier, later);
    assertThat(owner.losses).containsOnlyKeys(claimant.id);
    assertThat(owner.losses.get(claimant.id).kind()).isEqualTo(Loss.Kind.DIED);
    assertFlows();
  }

  @Test
  void theDeathOfAWriterThatLostTheRaceSkipsNothing() throws IOException {
    Recorder loser = inbox.writer();
    inbox.aim(loser, 0);
    Sent slow = Sent.random(random, LONGEST);
    Runnable publish = inbox.claim(claimant, slow);
    loser.close();
    assertNothingArrives();
    publish.run();
    owner.poll(POLLS);
    assertThat(owner.frames).containsExactly(slow);
  }

  @Test
  void aLiveWriterThatMayBeTheClaimantIsWaitedFor() throws IOException {
    Recorder loser = inbox.writer();
    inbox.aim(loser, 0);
    inbox.claim(claimant, Sent.random(random, LONGEST));
    Sent later = send(bystander, 8);
    claimant.close();
    assertNothingArrives();
    inbox.intend(loser, 0);
    owner.poll(POLLS);
    assertThat(owner.frames).containsExactly(later);
  }

  /** The reader cannot tell which of the two had the slot, and so how much data went with it. */
  @ParameterizedTest
  @CsvSource({"0, 256", "2, 0"})
  void twoThatDieOverOneSlotDoNotJamTheDataRing(int losersUnits, int length) throws IOException {
    for (int round = 0; round < 12; round++) {
      Recorder loser = inbox.writer();
      Recorder winner = inbox.writer();
      inbox.aim(loser, losersUnits);
      inbox.claim(winner, Sent.random(random, length));
      loser.close();
      winner.close();
      owner.poll(POLLS);
      assertThat(owner.losses).containsKeys(loser.id, winner.id);
    }
    assertFlows();
  }

  @Test
  void aWriterThatWaitsForRoomBehindTheSlotIsWoken() throws IOException {
    inbox.claim(claimant, Sent.random(random, LONGEST));
    Link link = bystander.linkTo(owner);
    Sent frame = Sent.random(random, LONGEST);
    Recorder.pollUntil(() -> frame.offerTo(link) == Offer.FULL);
    assertThat(bystander.transport.arm()).isEqualTo(Platform.FOREVER);
    claimant.close();
    owner.poll(POLLS);
    try (Epoll epoll = new Epoll()) {
      epoll.add(bystander.transport.descriptor(), Epoll.READABLE);
      assertThat(epoll.poll()).isOne();
    }
  }

  /** The reader does not yet watch a writer that dies in its very first frame. */
  @Test
  void aStrangerThatDiesBeforeRingingLeavesTheNextWriterToRing() throws IOException {
    Sent earlier = send(bystander, 8);
    owner.poll(POLLS);
    assertThat(owner.transport.arm()).isEqualTo(Platform.FOREVER);
    inbox.claim(claimant, Sent.random(random, 0));
    claimant.close();
    Sent later = send(bystander, 8);
    assertThat(inbox.wouldWakeItsOwner()).isTrue();
    owner.transport.disarm();
    owner.poll(POLLS);
    assertThat(owner.frames).containsExactly(earlier, later);
  }

  private Sent send(Recorder writer, int length) throws IOException {
    Sent frame = Sent.random(random, length);
    assertThat(frame.offerTo(writer.linkTo(owner))).isEqualTo(Offer.ACCEPTED);
    return frame;
  }

  private void assertNothingArrives() {
    owner.poll(POLLS);
    assertThat(owner.frames).isEmpty();
  }

  /** Goes round both rings several times, with the longest frames. */
  private void assertFlows() throws IOException {
    for (int i = 0; i < 20; i++) {
      Sent frame = send(bystander, LONGEST);
      owner.poll();
      assertThat(owner.frames).endsWith(frame);
    }
  }
}
