package dev.weft.selftest.scenario;

import dev.weft.fabric.ClaimedMessage;
import dev.weft.fabric.Doorbell;
import dev.weft.fabric.Request;
import dev.weft.selftest.trial.Member;
import dev.weft.selftest.trial.Violation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.Optional;

/**
 * A ping-pong of 256 KiB in which the members sleep in a selector, on their doorbells' channels. No
 * receive is posted ahead, so it is a message's arrival that must wake them or refuse the arming.
 */
final class SleepingPingPong {
  private static final int LENGTH = 256 * 1024;

  private final Member me;
  private final Doorbell doorbell;
  private final Selector selector;

  private SleepingPingPong(Member me, Doorbell doorbell, Selector selector) {
    this.me = me;
    this.doorbell = doorbell;
    this.selector = selector;
  }

  static void play(Member me) {
    try (Doorbell doorbell = me.endpoint().newDoorbell();
        Selector selector = Selector.open()) {
      doorbell.channel().register(selector, SelectionKey.OP_READ);
      new SleepingPingPong(me, doorbell, selector).rally();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void rally() throws IOException {
    Letter ping = new Letter(me, 0, 1, 1, LENGTH);
    Letter pong = new Letter(me, 1, 0, 2, LENGTH);
    if (me.index() == 1) {
      receive(ping);
      send(pong);
      return;
    }
    if (me.dice().nextBoolean()) {
      send(ping);
    } else {
      // The mistake that hangs elsewhere: the pong may come in during the wait for the send, and
      // the program then arms and sleeps without having looked.
      ping.send().await();
      armAndSleep(pong);
    }
    receive(pong);
  }

  private void send(Letter ball) throws IOException {
    Letter.Departure departure = ball.send();
    sleepUntilDone(departure.request());
    departure.await();
  }

  private void receive(Letter ball) throws IOException {
    Optional<ClaimedMessage> claimed = me.endpoint().claim(ball.match(), Duration.ZERO);
    while (claimed.isEmpty()) {
      armAndSleep(ball);
      claimed = me.endpoint().claim(ball.match(), Duration.ZERO);
    }
    Letter.Arrival arrival = ball.receive(claimed.get());
    sleepUntilDone(arrival.request());
    arrival.await();
  }

  private void sleepUntilDone(Request request) throws IOException {
    while (!request.isDone()) {
      armAndSleep(request);
    }
  }

  /** Running out of time fails even if what was awaited is there: that is a lost wake-up. */
  private void armAndSleep(Object what) throws IOException {
    long patienceMillis = me.patience().toMillis();
    if (doorbell.arm() && selector.select(patienceMillis) == 0) {
      throw new Violation(
          "slept on the doorbell for %s: not woken in %d ms".formatted(what, patienceMillis));
    }
    selector.selectedKeys().clear();
  }
}
