package dev.weft.cli.remote;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.Pinning;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.output.Console;
import dev.weft.cli.output.Source;
import dev.weft.cli.place.HostName;
import dev.weft.cli.program.Program;
import dev.weft.cli.site.Launch;
import dev.weft.cli.site.Site;
import dev.weft.cli.trunk.Splice;
import dev.weft.cli.trunk.Strand;
import dev.weft.cli.trunk.Trunk;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The launcher's end of an {@link Agent}. */
public final class RemoteSite implements Site {
  /** How long an agent may take to end its ranks. Its janitor has five seconds of these. */
  private static final int END_SECONDS = 10;

  /** What the launcher does for the ranks of other hosts. */
  public interface Services extends Site.Listener {
    /**
     * Answers a rank's control connection, and returns when that ends.
     *
     * @param hasHungUp whether the rank has ended it. Otherwise the rank is about to be lost.
     */
    void serve(InputStream in, OutputStream out, BooleanSupplier hasHungUp);

    /** The launcher's standard input. It is asked for once at most. */
    InputStream input() throws IOException;

    /** The host was lost after its ranks had exited, and some of their output with it. */
    void lostOutput(String words);
  }

  private final HostName host;
  private final Access access;
  private final Console console;
  private final Services services;
  private final Carrier carrier;
  private final CompletableFuture<Link> link = new CompletableFuture<>();
  private final Map<Integer, CompletableFuture<Message.Reply>> tickets = new HashMap<>();
  private final Set<Integer> running = new TreeSet<>();
  private final Set<Strand> outputs = ConcurrentHashMap.newKeySet();
  private int lastTicket;

  /** Done once everybody has been told of the loss. */
  private final CompletableFuture<Boolean> mourned = new CompletableFuture<>();

  private @Nullable String loss;

  private record Link(Trunk trunk, Talk talk) {}

  /** Begins to reach the host. The patience is how long that may be silent. */
  public RemoteSite(
      HostName host, Access access, Duration patience, Console console, Services services)
      throws IOException {
    this.host = host;
    this.access = access;
    this.console = console;
    this.services = services;
    carrier = new Carrier(host, access, patience);
  }

  /**
   * Waits for the agent. It comes before all other calls but {@link #close}.
   *
   * @throws LaunchException if there will be none
   */
  public void connect(Pinning pinning) throws InterruptedException {
    Trunk trunk = carrier.connect();
    link.complete(new Link(trunk, new Talk(trunk.first())));
    trunk.start();
    send(new Message.Begin(pinning));
    Thread.ofPlatform().daemon().name("weft-host-" + host).start(this::listen);
  }

  private Trunk trunk() {
    return link.resultNow().trunk();
  }

  private void send(Message message) {
    link.resultNow().talk().send(message);
  }

  @Override
  public int count(Binding part) throws InterruptedException {
    return valueOf(order(ticket -> new Message.Count(ticket, part)));
  }

  @Override
  public void prepare(int job, Map<Integer, Program> programs, int ranksOnHost)
      throws InterruptedException {
    Map<String, String> exports = new HashMap<>(access.exports());
    for (Map.Entry<String, String> variable : List.copyOf(exports.entrySet())) {
      if (variable.getValue().indexOf(UserEnvironment.UNDECODABLE) >= 0) {
        console.note(
            "the variable " + variable.getKey() + " is not text, so other hosts do not get it");
        exports.remove(variable.getKey());
      }
    }
    Map<Integer, Message.Text> texts = new TreeMap<>();
    programs.forEach(
        (index, it) -> {
          Map<String, String> variables = new HashMap<>(exports);
          variables.putAll(it.variables());
          texts.put(
              index,
              new Message.Text(it.ranks(), it.words(), variables, it.directory().toString()));
        });
    var _ = valueOf(order(ticket -> new Message.Prepare(ticket, job, texts, ranksOnHost)));
  }

  private Future<Message.Reply> order(IntFunction<Message> withTicket) {
    CompletableFuture<Message.Reply> reply = new CompletableFuture<>();
    int ticket;
    synchronized (this) {
      if (loss != null) {
        return CompletableFuture.failedFuture(new IOException(loss));
      }
      ticket = ++lastTicket;
      tickets.put(ticket, reply);
    }
    send(withTicket.apply(ticket));
    return reply;
  }

  private int valueOf(Future<Message.Reply> order) throws InterruptedException {
    try {
      Message.Reply reply = order.get();
      console.quote(reply.messages());
      if (reply.failure() != null) {
        throw new LaunchException(reply.value(), reply.failure());
      }
      return reply.value();
    } catch (ExecutionException lost) {
      throw LaunchException.failure(
          String.valueOf(Objects.requireNonNull(lost.getCause()).getMessage()));
    }
  }

  @Override
  public void start(Launch launch) {
    synchronized (this) {
      if (loss != null) {
        throw LaunchException.failure(loss);
      }
      running.add(launch.process());
    }
    List<Strand> strands =
        Stream.generate(trunk()::open).limit(launch.readsInput() ? 3 : 2).toList();
    send(new Message.Start(launch, strands.stream().map(Strand::id).toList()));
    console.forward(launch.job(), launch.rank(), output(strands.get(0)), output(strands.get(1)));
    if (launch.readsInput()) {
      Thread.ofPlatform().daemon().name("weft-stdin").start(() -> feed(strands.get(2)));
    }
  }

  private void feed(Strand strand) {
    try (strand) {
      services.input().transferTo(strand.out());
    } catch (IOException ended) {
      // The rank has gone, or there is nothing to read. It sees the end of its input.
    }
  }

  private Source output(Strand strand) {
    outputs.add(strand);
    InputStream stream =
        new FilterInputStream(strand.in()) {
          @Override
          public void close() {
            if (strand.isComplete()) {
              outputs.remove(strand);
              strand.close();
            } else {
              // The job must not end before it has heard that this output was cut short.
              mourned.join();
            }
          }
        };
    return new Source() {
      @Override
      public InputStream stream() {
        return stream;
      }

      @Override
      public boolean isLive() {
        return strand.isLive();
      }

      // The agent watches for that, and the trunk for the agent.
      @Override
      public boolean isAbandoned() {
        return false;
      }
    };
  }

  @Override
  public void kill(int process) {
    send(new Message.Kill(process));
  }

  /** Joins a client to the socket on which a rank answers questions, until one of them hangs up. */
  public void inquire(SocketChannel client, int job, int rank) {
    Strand strand = trunk().open();
    send(new Message.Inquire(strand.id(), job, rank));
    Splice.run(client, strand);
  }

  @Override
  public void end(OptionalInt culprit) throws InterruptedException {
    try {
      order(ticket -> new Message.End(ticket, culprit.stream().boxed().toList()))
          .get(END_SECONDS, SECONDS);
    } catch (ExecutionException lost) {
      // Its agent ends the ranks when it finds that out.
    } catch (TimeoutException silent) {
      trunk().close("it has not answered for " + END_SECONDS + " s");
    }
  }

  private void listen() {
    try {
      try {
        Talk talk = link.resultNow().talk();
        for (Optional<Message> next = talk.receive(); next.isPresent(); next = talk.receive()) {
          hear(next.get());
        }
      } catch (IOException garbled) {
        trunk().close(String.valueOf(garbled.getMessage()));
      }
      mourn(trunk().fault().orElse("its agent has ended"));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void hear(Message message) throws ProtocolException {
    switch (message) {
      case Message.Reply reply ->
          Objects.requireNonNull(tickets.remove(reply.ticket())).complete(reply);
      case Message.Connected(int id) -> {
        Strand strand = trunk().strand(id);
        Thread.ofPlatform().daemon().name("weft-connection").start(() -> serve(strand));
      }
      case Message.Exited(int process, int status) -> {
        running.remove(process);
        services.exited(process, status);
      }
      case Message.Lost(int process, String cause) -> {
        running.remove(process);
        services.lost(process, cause);
      }
      default -> throw new ProtocolException("it has sent an order");
    }
  }

  private void serve(Strand strand) {
    try (strand) {
      services.serve(strand.in(), strand.out(), strand::isComplete);
    }
  }

  /** Tells all who wait for the host that it is gone. */
  private void mourn(String fault) throws InterruptedException {
    String why = fault + carrier.lastWords().map(words -> " (" + words + ")").orElse("");
    synchronized (this) {
      loss = why;
      tickets.values().forEach(reply -> reply.completeExceptionally(new IOException(why)));
      running.forEach(process -> services.lost(process, "was lost with its host: " + why));
      if (running.isEmpty() && !outputs.stream().allMatch(Strand::isComplete)) {
        services.lostOutput("some output was lost with host " + host + ": " + why);
      }
    }
    mourned.complete(true);
    carrier.drop();
  }

  /** Whether it has been reached, and is gone. */
  public synchronized boolean isLost() {
    return loss != null;
  }

  /** Ends the connection at once. The agent cleans up when it finds that out. */
  public void drop() {
    carrier.drop();
  }

  /** Lets the agent go, without waiting. */
  public void close() {
    if (link.isDone()) {
      trunk().close("the job is over");
    } else {
      carrier.drop();
    }
  }

  /** Waits for a closed site's ssh or srun to end, and ends it at the deadline. */
  public void awaitClosed(long deadlineNanos) throws InterruptedException {
    carrier.end(deadlineNanos);
  }
}
