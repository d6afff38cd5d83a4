package dev.weft.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.CLibrary;
import dev.weft.cli.host.Installation;
import dev.weft.cli.host.JobDirectory;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.Pinning;
import dev.weft.cli.place.Berth;
import dev.weft.cli.program.Program;
import dev.weft.cli.site.Janitor;
import dev.weft.cli.site.Launch;
import dev.weft.cli.site.Processes;
import dev.weft.cli.site.Site;
import dev.weft.cli.trunk.Splice;
import dev.weft.cli.trunk.Strand;
import dev.weft.cli.trunk.Trunk;
import dev.weft.mpi.report.Inquiry;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.net.ProtocolException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/**
 * Runs a job's ranks on this host for a {@link RemoteSite}. When that is gone or silent, it ends
 * them and exits. However else it ends, its janitor ends them.
 */
public final class Agent implements Site.Listener {
  private final Trunk trunk;
  private final Talk talk;
  private final JobDirectory directory;
  private final Processes processes;
  private final Outlets outlets = new Outlets();

  private Agent(Trunk trunk, Talk talk, Janitor janitor, Pinning pinning) {
    this.trunk = trunk;
    this.talk = talk;
    directory = janitor.directory();
    processes = new Processes(janitor, pinning, this);
  }

  /** Talks on this process's standard streams, and returns the exit status. */
  public static int run(Duration patience) {
    if (System.getenv("SLURM_STEP_ID") != null) {
      CLibrary.outliveWarnings();
    }
    try (Janitor janitor = new Janitor();
        ServerSocketChannel control = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      control.bind(UnixDomainSocketAddress.of(janitor.directory().control()), Berth.MAX_RANKS);
      OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
      out.write(("\n" + Message.GREETING + Installation.version() + "\n").getBytes(UTF_8));
      out.flush();
      Trunk trunk = new Trunk(System.in, out, Trunk.End.FAR, patience);
      trunk.start();
      Talk talk = new Talk(trunk.first());
      if (talk.receive().orElse(null) instanceof Message.Begin(Pinning pinning)) {
        new Agent(trunk, talk, janitor, pinning).serve(control);
      }
      return 0;
    } catch (IOException e) {
      throw LaunchException.failure("cannot set up the job: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 1;
    }
  }

  private void serve(ServerSocketChannel control) throws IOException, InterruptedException {
    Splice.acceptAll(control, this::relay);
    try {
      for (Optional<Message> next = talk.receive(); next.isPresent(); next = talk.receive()) {
        obey(next.get());
      }
    } finally {
      processes.end(OptionalInt.empty());
    }
  }

  private void obey(Message order) throws ProtocolException {
    switch (order) {
      case Message.Count(int ticket, Binding part) -> answer(ticket, _ -> Processes.count(part));
      case Message.Prepare it -> answer(it.ticket(), messages -> prepare(it, messages));
      case Message.Start it ->
          start(it.launch(), it.strands().stream().map(trunk::strand).toList());
      case Message.Kill(int process) -> processes.kill(process);
      case Message.End it -> Thread.ofPlatform().daemon().start(() -> end(it));
      case Message.Inquire it -> Thread.startVirtualThread(() -> inquire(it));
      default -> throw new ProtocolException("the launcher has sent what is no order");
    }
  }

  private void answer(int ticket, ToIntFunction<Writer> work) {
    Runnable task =
        () -> {
          StringWriter messages = new StringWriter();
          int value;
          String failure = null;
          try {
            value = work.applyAsInt(messages);
          } catch (RuntimeException | Error e) {
            value = e instanceof LaunchException known ? known.status() : 1;
            failure = e instanceof LaunchException ? e.getMessage() : e.toString();
          }
          talk.send(new Message.Reply(ticket, value, messages.toString(), failure));
        };
    Thread.ofPlatform().daemon().name("weft-order").start(task);
  }

  private int prepare(Message.Prepare order, Writer messages) {
    Map<Integer, Program> programs = new TreeMap<>();
    order
        .programs()
        .forEach(
            (index, it) ->
                programs.put(
                    index,
                    new Program(it.ranks(), it.words(), it.variables(), Path.of(it.directory()))));
    processes.prepare(order.job(), programs, order.ranksOnHost(), messages);
    return 0;
  }

  private void start(Launch launch, List<Strand> strands) {
    try {
      outlets.join(processes.start(launch, Redirect.PIPE), strands);
    } catch (LaunchException refused) {
      strands.forEach(Strand::close);
      lost(launch.process(), "could not start: " + refused.getMessage());
    }
  }

  private void end(Message.End order) {
    try {
      processes.end(order.culprit().stream().mapToInt(Integer::intValue).findFirst());
      talk.send(new Message.Reply(order.ticket(), 0, "", null));
      outlets.drain();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void relay(SocketChannel rank) {
    Strand strand = trunk.open();
    talk.send(new Message.Connected(strand.id()));
    Splice.run(rank, strand);
  }

  private void inquire(Message.Inquire order) {
    Path socket = Inquiry.socket(directory.path(), order.job(), order.rank());
    Strand strand = trunk.strand(order.strand());
    try {
      Splice.run(SocketChannel.open(UnixDomainSocketAddress.of(socket)), strand);
    } catch (IOException notListening) {
      strand.close();
    }
  }

  @Override
  public void exited(int process, int status) {
    talk.send(new Message.Exited(process, status));
  }

  @Override
  public void lost(int process, String cause) {
    talk.send(new Message.Lost(process, cause));
  }
}
