package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Executable;
import dev.weft.mpi.boot.JobVariables;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** The processes of a job on this machine. */
final class Ranks {
  /** How long a rank that has announced its failure may take to say the rest and exit. */
  private static final Duration LAST_WORDS = Duration.ofMillis(200);

  /** How long shutdown hooks may run between SIGTERM and SIGKILL. */
  private static final Duration SHUTDOWN = Duration.ofMillis(500);

  private final JobIdentity identity;
  private final int size;
  private final Janitor janitor;
  private final Console console;
  private final Consumer<Event> events;
  private final List<Process> processes = new ArrayList<>();

  Ranks(JobIdentity identity, int size, Janitor janitor, Console console, Consumer<Event> events) {
    this.identity = identity;
    this.size = size;
    this.janitor = janitor;
    this.console = console;
    this.events = events;
  }

  /** Starts the next rank, with the words that bind it before its command. */
  void start(Executable executable, List<String> binding) throws IOException {
    int rank = processes.size();
    List<String> command = new ArrayList<>(janitor.prefix());
    command.addAll(binding);
    command.addAll(executable.command());
    ProcessBuilder builder = UserEnvironment.process(command);
    builder.directory(executable.directory().toFile());
    builder.environment().putAll(executable.variables());
    describe(rank, builder.environment());
    // Rank 0 reads the launcher's own descriptor, so no byte is copied, changed or read ahead.
    builder.redirectInput(rank == 0 ? Redirect.INHERIT : Redirect.from(new File("/dev/null")));
    Process process = builder.start();
    processes.add(process);
    console.forward(rank, process);
    Thread.ofPlatform().daemon().name("weft-rank-" + rank).start(() -> watch(rank, process));
  }

  private void describe(int rank, Map<String, String> environment) {
    environment.put(JobVariables.SOCKET, identity.socket().toString());
    environment.put(JobVariables.SECRET, identity.secret());
    environment.put(JobVariables.ID, Integer.toString(identity.id()));
    environment.put(JobVariables.RANK, Integer.toString(rank));
    environment.put(JobVariables.SIZE, Integer.toString(size));
    environment.put(
        JobVariables.CORES, Integer.toString(Runtime.getRuntime().availableProcessors()));
    environment.put(JobVariables.LAUNCHER_PID, Long.toString(ProcessHandle.current().pid()));
    for (String name : List.of("RANK", "LOCAL_RANK", "NODE_RANK")) {
      environment.put("OMPI_COMM_WORLD_" + name, Integer.toString(rank));
    }
    for (String name : List.of("SIZE", "LOCAL_SIZE")) {
      environment.put("OMPI_COMM_WORLD_" + name, Integer.toString(size));
    }
  }

  /** Not {@code onExit}, which can queue behind a read from a pipe that a grandchild holds. */
  private void watch(int rank, Process process) {
    try {
      int status = process.waitFor();
      janitor.exited(process);
      events.accept(new Event.Exited(rank, status));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends every rank and all that they started: first by asking, then by force. */
  void end(OptionalInt culprit) throws InterruptedException {
    if (culprit.isPresent()) {
      processes.get(culprit.getAsInt()).waitFor(LAST_WORDS);
    }
    if (processes.stream().anyMatch(Process::isAlive)) {
      janitor.terminate();
      awaitAll(SHUTDOWN);
    }
    janitor.sweep();
    for (Process process : processes) {
      // In case the janitor was killed. Process.destroyForcibly would drop unread output.
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
      }
    }
    awaitAll(SHUTDOWN);
  }

  private void awaitAll(Duration limit) throws InterruptedException {
    long endNanos = System.nanoTime() + limit.toNanos();
    for (Process process : processes) {
      process.waitFor(endNanos - System.nanoTime(), NANOSECONDS);
    }
  }
}
