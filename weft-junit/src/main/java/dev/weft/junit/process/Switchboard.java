package dev.weft.junit.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.boot.ControlMessage;
import dev.weft.mpi.boot.ControlMessage.Fate;
import dev.weft.mpi.boot.ControlMessage.Verb;
import dev.weft.mpi.boot.NameTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** The control socket of a job, which answers the ranks as a launcher does. */
final class Switchboard implements AutoCloseable {
  private static final ControlMessage OK = ControlMessage.of(Verb.OK);

  private final ServerSocketChannel server;
  private final String secret;
  private final Umpire umpire;
  private final NameTable names = new NameTable();
  private final Map<String, String> values = new ConcurrentHashMap<>();
  private final Set<String> notes = ConcurrentHashMap.newKeySet();

  /** Not virtual, since the test may share its carriers with a simulation. */
  private final ExecutorService threads =
      Executors.newThreadPerTaskExecutor(
          Thread.ofPlatform().daemon().name("weft-control").factory());

  Switchboard(Path socket, String secret, Umpire umpire) throws IOException {
    this.secret = secret;
    this.umpire = umpire;
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(socket));
    } catch (IOException failure) {
      server.close();
      throw failure;
    }
    threads.execute(this::accept);
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel channel = server.accept();
        threads.execute(() -> serve(channel));
      }
    } catch (IOException | RejectedExecutionException failure) {
      // After the verdict this counts for nothing.
      umpire.end("the control socket has failed: " + failure);
    }
  }

  private void serve(SocketChannel channel) {
    try (channel) {
      BufferedReader in = new BufferedReader(Channels.newReader(channel, UTF_8));
      OutputStream out = Channels.newOutputStream(channel);
      int rank = -1;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        ControlMessage reply = OK;
        try {
          if (rank < 0) {
            rank = greet(ControlMessage.parse(line));
          } else {
            reply = answer(ControlMessage.parse(line), rank);
          }
        } catch (IOException | IllegalArgumentException refused) {
          reply = ControlMessage.refusal(refused);
        }
        out.write(reply.encode());
      }
    } catch (IOException | InterruptedException ended) {
      // The rank's exit tells the rest.
    }
  }

  private int greet(ControlMessage hello) throws IOException {
    if (hello.verb() == Verb.ALSO) {
      throw new IOException("a test cannot spawn processes; that takes weft run");
    } else if (hello.verb() != Verb.HELLO
        || !MessageDigest.isEqual(hello.field(1).getBytes(UTF_8), secret.getBytes(UTF_8))) {
      throw new IOException("that is not this job's secret");
    }
    int rank = Integer.parseInt(hello.field(2));
    if (!umpire.join(rank)) {
      throw new IOException("rank " + rank + " has already joined this job");
    }
    return rank;
  }

  private ControlMessage answer(ControlMessage request, int rank)
      throws IOException, InterruptedException {
    switch (request.verb()) {
      case PUT -> values.put(rank + " " + request.field(0), request.field(1));
      case FENCE -> umpire.fence(rank);
      case GET -> {
        return value(
            Optional.ofNullable(values.get(request.field(1) + " " + request.field(2)))
                .orElseThrow(
                    () ->
                        new IOException(
                            "rank " + request.field(1) + " has not put " + request.field(2))));
      }
      case NOTE -> {
        if (notes.add(request.field(0))) {
          System.err.println("weft: " + request.field(0));
        }
      }
      case FINALIZE -> umpire.onClose(rank);
      case SUSPECT -> umpire.onLoss(Integer.parseInt(request.field(1)));
      case LOST -> {
        return value(
            (umpire.onLoss(Integer.parseInt(request.field(1))) ? Fate.LEFT : Fate.DIED).name());
      }
      case ABORT -> umpire.fail(rank, request.field(1));
      case END -> umpire.end(request.field(1));
      case PUBLISH -> names.publish(request.field(0), request.field(1));
      case LOOK_UP -> {
        return names.lookUp(request.field(0)).map(Switchboard::value).orElse(OK);
      }
      case UNPUBLISH -> names.unpublish(request.field(0), request.field(1));
      case HELLO, ALSO, SPAWN, OK, VALUE, REFUSED ->
          throw new IOException(request.verb() + " is out of place");
    }
    return OK;
  }

  private static ControlMessage value(String text) {
    return ControlMessage.of(Verb.VALUE, text);
  }

  /** An interrupt closes the channel that a thread waits on. */
  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    server.close();
  }
}
