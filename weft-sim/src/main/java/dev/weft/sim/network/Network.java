package dev.weft.sim.network;

import dev.weft.fabric.transport.Link;
import dev.weft.sim.kernel.Scheduler;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The endpoints of a simulation, and how fast frames travel between them. */
public final class Network {
  private static final long FIRST_LATENCY_NANOS = 1000;

  /**
   * Latency doubles after so many frames, a few times. A loop that asks a peer again and again
   * would otherwise take very many rounds to outlast a delay.
   */
  private static final int FRAMES_A_DOUBLING = 2000;

  private static final int MOST_DOUBLINGS = 7;

  /**
   * The sizes of a link.
   *
   * @param frames how many may be on their way or unread
   * @param hasSingleCopy whether it has a bulk lane, which keeps all exposed memory reachable
   */
  public record Sizes(int frames, int payloadBytes, int eagerBytes, boolean hasSingleCopy) {
    /** As over shared memory. */
    public static final Sizes USUAL = new Sizes(1024, 64 * 1024, 16 * 1024, false);

    public static final Sizes SMALLEST =
        new Sizes(1, Link.MIN_PAYLOAD_BYTES, Link.MIN_PAYLOAD_BYTES, false);
  }

  /** What disturbs one endpoint. */
  public interface Weather {
    /** Changes nothing. */
    Weather CALM = new Weather() {};

    /** How much longer than usual the next frame or connection takes. */
    default long delayNanos() {
      return 0;
    }

    /** The calling thread, which has the engine's lock, may lose the processor here. */
    default void interrupt() {}
  }

  final Scheduler scheduler;
  final Sizes sizes;
  final Consumer<String> onFault;
  private final Map<Long, SimTransport> endpoints = new HashMap<>();
  private long frames;
  private long connections;

  /** The consumer is told, in words, when an endpoint sleeps although it has work. */
  public Network(Scheduler scheduler, Sizes sizes, Consumer<String> onFault) {
    this.onFault = onFault;
    this.scheduler = scheduler;
    this.sizes = sizes;
  }

  public SimTransport plugIn(long id, Weather weather) {
    SimTransport transport = new SimTransport(this, id, weather);
    endpoints.put(id, transport);
    return transport;
  }

  @Nullable SimTransport find(long id) {
    return endpoints.get(id);
  }

  /** How long a frame usually takes just now. */
  public long latencyNanos() {
    return FIRST_LATENCY_NANOS << Math.min(MOST_DOUBLINGS, frames / FRAMES_A_DOUBLING);
  }

  void countFrame() {
    frames++;
  }

  void countConnection() {
    connections++;
  }

  public long frames() {
    return frames;
  }

  /** How many have been made, or refused by an endpoint that had gone. */
  public long connections() {
    return connections;
  }
}
