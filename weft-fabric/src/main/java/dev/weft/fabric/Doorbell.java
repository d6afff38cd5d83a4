package dev.weft.fabric;

import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.engine.Bell;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.time.Duration;

/**
 * Lets an event loop sleep in epoll, in a {@link java.nio.channels.Selector} or on a virtual
 * thread, and never miss anything. Each loop needs one of its own.
 *
 * {@snippet :
 * while (running) {
 *   look();                    // at any requests, queues, messages or listeners
 *   if (doorbell.arm()) {
 *     selector.select();       // on doorbell.channel(), among others
 *   }
 * }
 * }
 *
 * <p>The doorbell is about <em>news</em>: a request has ended, a message has arrived, a peer has
 * come, gone or written to a region, or something has been taken that may have more behind it.
 * Arming is refused if there has been any since the last attempt, whichever thread or call brought
 * it in. So the loop may look at as much or as little in each turn as it likes, and may wait for
 * other things in between.
 */
public final class Doorbell implements AutoCloseable {
  private final Endpoint endpoint;
  private final Chime chime = new Chime();
  private final Bell bell = new Bell(chime::ring);

  Doorbell(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /**
   * Asks for the descriptor and the channel to become readable at the next news.
   *
   * @return false if there is news already: look again, and do not sleep
   * @throws FabricException if the doorbell is closed, or the endpoint is and there is no news
   */
  public boolean arm() {
    chime.silence();
    boolean armed = endpoint.engine.events().arm(bell);
    checkOpen(armed);
    return armed;
  }

  /**
   * Arms and sleeps in one call, which suits a virtual thread.
   *
   * @return whether there is news; false if there was none in time
   * @throws FabricException as {@link #arm} does, or if there is no news and the thread is
   *     interrupted
   */
  public boolean await(Duration timeout) {
    long timeoutNanos = Arguments.nanos(timeout);
    boolean news = endpoint.engine.events().await(bell, chime::isClosed, timeoutNanos);
    checkOpen(!news);
    if (!news) {
      // News is told once, so an interrupt must not take its place.
      endpoint.checkNotInterrupted(() -> "wait for a doorbell", timeoutNanos);
    }
    return news;
  }

  private void checkOpen(boolean wouldSleep) {
    chime.checkOpen();
    if (wouldSleep && endpoint.engine.events().haveEnded()) {
      throw endpoint.closed("the doorbell will never ring");
    }
  }

  /** A channel to register for {@code OP_READ}. Do not read it or close it. */
  public SelectableChannel channel() {
    try {
      return chime.channel();
    } catch (IOException failure) {
      throw new FabricException(
          Reason.UNAVAILABLE, null, "the doorbell has no channel: " + failure.getMessage());
    }
  }

  /**
   * A file descriptor to watch for input, with poll or epoll. Do not read it or close it. This
   * needs Linux and native access.
   */
  public int descriptor() {
    try {
      return chime.descriptor();
    } catch (IOException failure) {
      throw new FabricException(
          Reason.UNAVAILABLE, null, "the doorbell has no descriptor: " + failure.getMessage());
    }
  }

  /** Closes the descriptor and the channel, so first stop watching them. */
  @Override
  public void close() {
    chime.close();
    endpoint.engine.events().stir();
  }
}
