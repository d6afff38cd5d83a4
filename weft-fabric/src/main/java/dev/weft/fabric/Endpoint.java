package dev.weft.fabric;

import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.setup.Simulation;
import dev.weft.fabric.setup.Transports;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.tcp.Dial;
import dev.weft.fabric.transport.tcp.TcpAddress;
import dev.weft.fabric.transport.tcp.TcpTransport;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of any number of conversations. It reaches peers on its host through shared memory, and
 * others over TCP. A thread of its own keeps messages moving while the application does not call.
 *
 * {@snippet :
 * try (Endpoint endpoint = Endpoint.open()) {
 *   Peer server = endpoint.peer(serversAddress);
 *   Request answer = endpoint.receive(room, Match.tag(2).from(server));
 *   server.send(question, 1).await();
 *   long length = answer.await(Duration.ofSeconds(5)).length();
 * }
 * }
 *
 * <p>Memory is a {@link MemorySegment}, which can stand for an array or an NIO buffer. It must not
 * be of a confined arena, because any thread may be the one that moves the data.
 */
public final class Endpoint implements AutoCloseable {
  private static final int SECRET_BYTES = 16;

  final long id;
  final Engine engine;
  private final AddressBook addresses;
  private final Platform platform;
  private final @Nullable TcpTransport tcp;

  private Endpoint(Settings settings) throws IOException {
    platform = Platform.system();
    SecureRandom random = new SecureRandom();
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    id = random.nextLong() >>> 1;
    addresses = new AddressBook(id);
    Transports transports =
        Transports.open(
            new Transports.Owner(id, secret, 1, 0, Transports.Role.ON_ITS_OWN),
            settings,
            platform,
            AddressBook::note);
    tcp = transports.tcp();
    engine = new Engine(id, transports.all(), settings, /* crowded= */ false, platform, addresses);
  }

  private Endpoint(Settings settings, Simulation simulation) throws IOException {
    platform = simulation.platform();
    id = simulation.newEndpointId();
    addresses = new AddressBook(id);
    tcp = null;
    List<Transport> transports = Transports.simulated(id, simulation).all();
    engine = new Engine(id, transports, settings, /* crowded= */ true, platform, addresses);
  }

  /**
   * Opens an endpoint, with the settings that variables and system properties give. It listens on
   * every interface, unless {@code tcp-include} names some or {@code transport} is {@code shm}.
   */
  public static Endpoint open() {
    return open(Map.of());
  }

  /**
   * Opens an endpoint with some settings of its own, such as {@code Map.of("transport", "tcp")}.
   *
   * @throws IllegalArgumentException if a name or a value is bad
   */
  public static Endpoint open(Map<String, String> settings) {
    Objects.requireNonNull(settings, "settings");
    Simulation simulation = Simulation.current();
    Settings all =
        (simulation == null
                ? Settings.read(System.getenv(), System.getProperties())
                : simulation.settings())
            .with(settings);
    Settings.misspelt(System.getenv(), System.getProperties()).forEach(AddressBook::note);
    try {
      return simulation == null ? new Endpoint(all) : new Endpoint(all, simulation);
    } catch (IOException failure) {
      throw new FabricException(
          Reason.UNAVAILABLE, null, "cannot open an endpoint: " + failure.getMessage());
    }
  }

  /**
   * A word of text with which another endpoint can reach this one. It holds this endpoint's secret,
   * so pass it on as you would a password.
   */
  public String address() {
    return addresses.format(engine.address());
  }

  /**
   * The peer that has this {@link #address}. Nothing is sent until it is first used. It needs no
   * address in return: it learns of this endpoint from the first message.
   */
  public Peer peer(String address) {
    return new Peer(this, addresses.add(Objects.requireNonNull(address, "address")));
  }

  /**
   * Listens for endpoints that {@link #connect}, with port 0 for any that is free.
   *
   * @param secret what they must prove that they know; it is never sent
   */
  public Listener listen(InetSocketAddress address, String secret) {
    Arguments.resolved(address);
    byte[] key = Arguments.secret(secret);
    String what = "listen on " + TcpAddress.format(address);
    TcpTransport transport = tcp(what);
    return new Listener(
        this,
        locked(
            what,
            () -> {
              try {
                return transport.listen(address, key);
              } catch (IOException failure) {
                throw new FabricException(
                    Reason.UNAVAILABLE, null, "cannot " + what + ": " + failure.getMessage());
              }
            }));
  }

  /** Connects, over TCP, to the endpoint that listens at an address with this secret. */
  public Peer connect(InetSocketAddress address, String secret, Duration timeout) {
    Arguments.resolved(address);
    byte[] key = Arguments.secret(secret);
    long timeoutNanos = Arguments.nanos(timeout);
    String what = "connect to " + TcpAddress.format(address);
    TcpTransport transport = tcp(what);
    Dial dial = locked(what, () -> transport.dial(address, key));
    Dial ended = engine.events().awaitContact(() -> dial.hasEnded() ? dial : null, timeoutNanos);
    if (ended == null) {
      locked(
          what,
          () -> {
            dial.cancel();
            return dial;
          });
      throw gaveUp("cannot " + what, null, timeoutNanos);
    }
    if (dial.failure() != null) {
      throw new FabricException(
          dial.hadWrongSecret() ? Reason.DENIED : Reason.UNREACHABLE,
          null,
          "cannot connect: " + dial.failure());
    }
    return new Peer(this, dial.reached());
  }

  /**
   * Starts to receive the oldest message that matches. If it is longer than the buffer, the rest is
   * dropped and the request fails as {@link Reason#TRUNCATED}.
   */
  public Request receive(MemorySegment buffer, Match match) {
    return new Request(
            this, Arguments.writable(buffer), new Job.Receive(Arguments.own(match, this)))
        .start();
  }

  /**
   * Waits for a message that matches, and describes it. It stays where it is.
   *
   * @return empty if none came in time
   * @throws FabricException if the endpoint is closed; or if the call would have to wait, but the
   *     thread is interrupted or the named peer has gone
   */
  public Optional<Envelope> peek(Match match, Duration timeout) {
    return probe(match, /* claim= */ false, timeout).map(probe -> envelope(probe, match));
  }

  /** Waits as {@link #peek} does, and takes the message out of the reach of every other call. */
  public Optional<ClaimedMessage> claim(Match match, Duration timeout) {
    return probe(match, /* claim= */ true, timeout)
        .map(
            probe ->
                new ClaimedMessage(
                    this,
                    envelope(probe, match),
                    Objects.requireNonNull(probe.takeClaimed()),
                    match.flags()));
  }

  private Optional<Operation> probe(Match match, boolean claim, Duration timeout) {
    Arguments.own(match, this);
    long timeoutNanos = Arguments.nanos(timeout);
    Operation probe = new Operation();
    engine.probe(
        probe, match.source(), match.tag, match.ignore, claim, match.flags(), timeoutNanos);
    Supplier<String> what = () -> (claim ? "claim of " : "peek for ") + match;
    if (probe.failure() != null) {
      throw FabricException.of(this, what.get(), probe.failure());
    }
    if (probe.isCancelled()) {
      checkNotInterrupted(what, timeoutNanos);
      return Optional.empty();
    }
    return Optional.of(probe);
  }

  private Envelope envelope(Operation probe, Match match) {
    return new Envelope(new Peer(this, probe.peer()), match.tagged, probe.tag(), probe.length());
  }

  /**
   * Opens memory to peers, which name it by its {@link Region#key}. If it is read-only they can
   * only get. The key guards against mistakes; it is the endpoint's secret that keeps strangers
   * out.
   */
  public Region register(MemorySegment memory) {
    Arguments.readable(memory);
    if (!engine.events().isOpen()) {
      throw closed("cannot register memory");
    }
    return new Region(this, memory);
  }

  /** Makes a queue to which requests of this endpoint can report. */
  public CompletionQueue newCompletionQueue() {
    return new CompletionQueue(this);
  }

  /** Makes a doorbell for one event loop. */
  public Doorbell newDoorbell() {
    return new Doorbell(this);
  }

  /**
   * Closes the endpoint. Sends and puts that are complete still arrive. Requests that have matched
   * are finished and the others fail, so that no memory is in use afterwards. That takes an answer
   * from each peer, so this waits for one that is stopped. An interrupt does not end the wait.
   * Closing again does nothing.
   */
  @Override
  public void close() {
    engine.close();
  }

  /**
   * Closes the endpoint, and when time is up fails whatever is left.
   *
   * @return false if time ran out, so that complete sends and puts may not have arrived
   */
  public boolean close(Duration timeout) {
    return engine.close(Arguments.nanos(timeout));
  }

  /** The name by which its peers' errors know it. */
  @Override
  public String toString() {
    return AddressBook.name(id);
  }

  private TcpTransport tcp(String what) {
    Simulation simulation = Simulation.current();
    if (simulation != null) {
      throw simulation.refuse("uses a TCP port");
    }
    if (tcp == null) {
      throw new FabricException(
          Reason.UNAVAILABLE,
          null,
          "cannot " + what + ": that needs TCP, and the setting transport is shm");
    }
    return tcp;
  }

  /** Calls a transport under the engine's lock. */
  private <T> T locked(String what, Supplier<@Nullable T> call) {
    T result = engine.events().awaitContact(call, 0);
    if (result == null) {
      throw closed("cannot " + what);
    }
    return result;
  }

  FabricException closed(String what) {
    return new FabricException(Reason.CLOSED, null, what + ": " + this + " is closed");
  }

  /** Follows a wait that ended with nothing. A call that was not to wait ignores interrupts. */
  void checkNotInterrupted(Supplier<String> what, long timeoutNanos) {
    if (timeoutNanos > 0 && Thread.currentThread().isInterrupted()) {
      throw gaveUp(what.get(), null, timeoutNanos);
    }
  }

  /** The error for a wait that had to give a result, and ended without one. */
  FabricException gaveUp(String what, @Nullable Peer peer, long timeoutNanos) {
    return Thread.currentThread().isInterrupted()
        ? new FabricException(
            Reason.INTERRUPTED, peer, what + ": the waiting thread was interrupted")
        : new FabricException(
            Reason.TIMED_OUT,
            peer,
            String.format(
                Locale.ROOT, "%s: still waiting after %,d ms", what, timeoutNanos / 1_000_000));
  }

  void startTask(String name, Runnable task) {
    platform.startTask(name, task);
  }
}
