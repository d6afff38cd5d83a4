package dev.weft.fabric.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An inbox with two seats. */
class SeatsTest {
  private final Sent frame = Sent.random(new Random(1), 8);
  private final SharedInbox inbox = new SharedInbox(2);
  private final Recorder owner = inbox.owner;

  SeatsTest() throws IOException {}

  @AfterEach
  void close() {
    inbox.close();
  }

  @Test
  void seatsAreUsedAgainAfterPeersCloseOrDie() throws IOException {
    for (int i = 0; i < 10; i++) {
      Recorder guest = enter();
      if (i % 2 == 0) {
        guest.transport.seal();
      }
      leave(guest);
      assertThat(owner.losses.get(guest.id).kind())
          .isEqualTo(i % 2 == 0 ? Loss.Kind.CLOSED : Loss.Kind.DIED);
      assertThat(inbox.takenSeats()).isZero();
    }
    assertThat(owner.frames).hasSize(10);
  }

  @Test
  void theSeatOfAWriterThatNeverWroteIsFreedOnlyAfterItHasGone() throws IOException {
    Recorder mute = inbox.writer();
    Recorder last = inbox.writer();
    mute.linkTo(owner);
    leave(enter());
    assertThat(inbox.takenSeats()).isOne();
    frame.offerTo(last.linkTo(owner));
    owner.poll();
    mute.close();
    leave(last);
    assertThat(inbox.takenSeats()).isZero();
  }

  @Test
  void oneGuestTooManyIsToldTheLimit() throws IOException {
    Recorder first = enter();
    enter();
    Recorder third = inbox.writer();
    assertThat(frame.offerTo(third.linkTo(owner))).isEqualTo(Offer.FULL);
    third.poll();
    assertThat(third.losses.values())
        .containsExactly(
            new Loss(
                Loss.Kind.UNREACHABLE,
                "it has 2 peers over shared memory, which is the limit (set transport to tcp for more)"));
    assertThatThrownBy(() -> owner.linkTo(third))
        .hasMessageStartingWith("this endpoint has 2 peers over shared memory, which is the limit");
    leave(first);
    enter();
    assertThat(owner.frames).hasSize(3);
  }

  private Recorder enter() throws IOException {
    Recorder guest = inbox.writer();
    assertThat(frame.offerTo(guest.linkTo(owner))).isEqualTo(Offer.ACCEPTED);
    Recorder.pollUntil(() -> owner.links.containsKey(guest.id), owner);
    return guest;
  }

  private void leave(Recorder guest) {
    guest.close();
    Recorder.pollUntil(() -> owner.losses.containsKey(guest.id), owner);
  }
}
