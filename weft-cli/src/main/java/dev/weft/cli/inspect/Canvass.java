package dev.weft.cli.inspect;

import dev.weft.cli.inspect.Finding.State;
import dev.weft.cli.inspect.Roster.Member;
import dev.weft.cli.inspect.Roster.Phase;
import dev.weft.mpi.report.Inquiry;
import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.mpi.report.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Asks all ranks of a job at once, twice, and gives up on each at one deadline. */
public final class Canvass {
  /** The time between the two samples, unless the user chooses. */
  public static final Duration INTERVAL = Duration.ofMillis(500);

  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(3);
  private static final Duration MOST_PATIENCE = Duration.ofSeconds(30);

  /** A rank's first statement loads classes, and ranks that share a core take turns at that. */
  private static final Duration PATIENCE_A_RANK_AND_CORE = Duration.ofMillis(400);

  private static final Duration RETRY = Duration.ofMillis(100);
  private static final int MOST_ANSWER_BYTES = 64 << 20;

  private final Roster roster;
  private final Duration interval;

  private Canvass(Roster roster, Duration interval) {
    this.roster = roster;
    this.interval = interval;
  }

  /** How long ranks may take to answer, unless the user chooses. */
  public static Duration patienceFor(Roster roster) {
    int cores = Runtime.getRuntime().availableProcessors();
    Duration patience =
        LEAST_PATIENCE.plus(PATIENCE_A_RANK_AND_CORE.multipliedBy(roster.members().size() / cores));
    return Collections.min(List.of(patience, MOST_PATIENCE));
  }

  /**
   * Returns within the interval plus the patience.
   *
   * @throws NoSuchFileException if the job ends meanwhile
   */
  public static Inspection of(Roster roster, Duration interval, Duration patience)
      throws IOException, InterruptedException {
    Canvass canvass = new Canvass(roster, interval);
    List<Callable<Finding>> tasks = new ArrayList<>();
    roster.members().forEach(member -> tasks.add(() -> canvass.find(member)));
    List<Finding> findings = new ArrayList<>();
    // The interrupt at the deadline closes a task's socket.
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Finding> future :
          threads.invokeAll(tasks, interval.plus(patience).toNanos(), TimeUnit.NANOSECONDS)) {
        Member member = roster.members().get(findings.size());
        findings.add(future.isCancelled() ? canvass.silent(member) : future.get());
      }
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw new IllegalStateException(failure);
    }
    return new Inspection(roster, findings);
  }

  private Finding find(Member listed) throws IOException, InterruptedException {
    Roster known = roster;
    for (Member member = listed; ; member = known.latest(listed)) {
      Optional<Finding> excuse = excuse(known, member);
      // A rank tells the launcher that it has closed before it delivers what it still holds.
      if (excuse.isPresent() && member.phase() != Phase.CLOSED) {
        return excuse.get();
      }
      try {
        Inquiry.Answer first = ask(member, Depth.BRIEF);
        Thread.sleep(interval);
        return Finding.answered(member, new Finding.Sample(first, ask(member, Depth.FULL)));
      } catch (IllegalArgumentException unreadable) {
        return Finding.absent(
            member, State.SILENT, "an answer that cannot be read: " + unreadable.getMessage());
      } catch (IOException notListening) {
        if (excuse.isPresent()) {
          return excuse.get();
        }
      }
      Thread.sleep(RETRY);
      known = Roster.read(roster.directory());
    }
  }

  /** Why the launcher expects no answer from a rank, if it does not. */
  private static Optional<Finding> excuse(Roster roster, Member member) {
    return Optional.ofNullable(
        switch (member.phase()) {
          case STARTED ->
              Finding.absent(member, State.STARTING, "not yet in Session.open or MPI.Init");
          case JOINED ->
              roster.latecomers(member.job()).isEmpty()
                  ? null
                  : Finding.absent(
                      member, State.OPENING, "waiting for the others in Session.open or MPI.Init");
          case LEFT -> Finding.absent(member, State.CLOSED, "gone, with the session open");
          case CLOSED -> Finding.absent(member, State.CLOSED, Scene.CLOSED);
          case LOST -> Finding.absent(member, State.SILENT, "no answer: lost with its host");
          case EXITED ->
              Finding.absent(member, State.EXITED, "exited with status " + member.status());
        });
  }

  private Finding silent(Member member) {
    String why = isSocket(socketOf(member)) ? Scene.SILENT : "no answer: it has no socket";
    String where = member.home().map(home -> " (host " + home.name() + ")").orElse("");
    return Finding.absent(member, State.SILENT, why + where);
  }

  private static boolean isSocket(Path path) {
    return Files.exists(path) && !Files.isDirectory(path) && !Files.isRegularFile(path);
  }

  private Path socketOf(Member member) {
    return away(member)
        .map(home -> roster.directory().relay(home.number()))
        .orElse(Inquiry.socket(roster.directory().path(), member.job(), member.rank()));
  }

  private static Optional<Roster.Home> away(Member member) {
    return member.home().filter(home -> !home.isHere());
  }

  private Inquiry.Answer ask(Member member, Depth depth) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socketOf(member)))) {
      if (away(member).isPresent()) {
        Relay.askFor(channel, member.job(), member.rank());
      }
      channel.write(ByteBuffer.wrap(new byte[] {Inquiry.question(depth)}));
      byte[] bytes = Channels.newInputStream(channel).readNBytes(MOST_ANSWER_BYTES);
      if (bytes.length == 0) {
        throw new EOFException();
      }
      return Wire.decode(bytes, Inquiry.Answer.class);
    }
  }
}
