package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A doorbell, and one way of sleeping until it rings. */
final class Bed implements AutoCloseable {
  enum Kind {
    SELECTOR,
    POLL,
    EPOLL,
    EDGE_TRIGGERED_EPOLL,
    AWAIT;

    Caller caller() {
      return this == AWAIT ? Caller.VIRTUAL : Caller.PLATFORM;
    }
  }

  private final Doorbell doorbell;
  private final Kind kind;
  private final Selector selector = Selector.open();
  private int epoll = -1;

  Bed(Endpoint endpoint, Kind kind) throws IOException {
    this.doorbell = endpoint.newDoorbell();
    this.kind = kind;
    if (kind == Kind.SELECTOR) {
      doorbell.channel().register(selector, SelectionKey.OP_READ);
    } else if (kind == Kind.EPOLL || kind == Kind.EDGE_TRIGGERED_EPOLL) {
      epoll = Descriptors.epollFor(doorbell.descriptor(), kind != Kind.EPOLL);
    }
  }

  /** The first half of a turn's end. Awaiting has none. */
  boolean arm() {
    return kind == Kind.AWAIT || doorbell.arm();
  }

  /** The second half. Returns false if time ran out. */
  boolean sleep(Duration timeout) throws IOException {
    return switch (kind) {
      case SELECTOR -> selector.select(_ -> {}, timeout.toMillis()) > 0;
      case POLL -> Descriptors.poll(doorbell.descriptor(), timeout);
      case EPOLL, EDGE_TRIGGERED_EPOLL -> Descriptors.epollWait(epoll, timeout);
      case AWAIT -> doorbell.await(timeout);
    };
  }

  void sleepUntilRung() throws IOException {
    assertThat(sleep(PATIENCE)).as("the doorbell rang").isTrue();
  }

  /** The obvious loop. */
  void loopUntil(BooleanSupplier look) throws IOException {
    while (!look.getAsBoolean()) {
      if (arm()) {
        sleepUntilRung();
      }
    }
  }

  @Override
  public void close() throws IOException {
    selector.close();
    if (epoll >= 0) {
      Descriptors.close(epoll);
    }
    doorbell.close();
  }
}
