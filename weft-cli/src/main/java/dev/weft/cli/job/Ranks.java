package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Executable;
import dev.weft.mpi.boot.JobVariables;
import dev.weft.mpi.boot.Lineage;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The processes of a launcher's jobs on this machine. */
final class Ranks {
  /** How long a rank that has announced its failure may take to say the rest and exit. */
  private static final Duration LAST_WORDS = Duration.ofMillis(200);

  /** How long shutdown hooks may run between SIGTERM and SIGKILL. */
  private static final Duration SHUTDOWN = Duration.ofMillis(500);

  private final JobIdentity identity;
  private final List<List<String>> bindings;
  private final Janitor janitor;
  private final Console console;
  private final Consumer<Event> events;

  /** Those that have not exited, by their numbers. */
  private final Map<Integer, Process> processes = new ConcurrentHashMap<>();

  /** The bindings are words to put before a command, which the processes take in turn. */
  Ranks(
      JobIdentity identity,
      List<List<String>> bindings,
      Janitor janitor,
      Console console,
      Consumer<Event> events) {
    this.identity = identity;
    this.bindings = bindings;
    this.janitor = janitor;
    this.console = console;
    this.events = events;
  }

  /**
   * Starts a rank.
   *
   * @param neighbours how many ranks the other jobs have
   * @throws LaunchException if the machine refuses
   */
  void start(Cohort cohort, int rank, Executable executable, int neighbours) {
    int number = cohort.firstProcess() + rank;
    List<String> command = new ArrayList<>(janitor.prefix());
    command.addAll(bindings.get(number % bindings.size()));
    command.addAll(executable.command());
    ProcessBuilder builder = UserEnvironment.process(command);
    builder.directory(executable.directory().toFile());
    builder.environment().putAll(executable.variables());
    describe(cohort, rank, neighbours, builder.environment());
    // Rank 0 reads the launcher's own descriptor, so no byte is copied, changed or read ahead.
    builder.redirectInput(number == 0 ? Redirect.INHERIT : Redirect.from(new File("/dev/null")));
    try {
      Process process = builder.start();
      processes.put(number, process);
      console.forward(cohort.number(), rank, process);
      Thread.ofPlatform().daemon().name("weft-rank-" + rank).start(() -> watch(number, process));
    } catch (IOException | OutOfMemoryError e) {
      // The JDK follows the cause with a page of guesses.
      String message = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
      String why = message.lines().findFirst().orElse("");
      throw LaunchException.failure(
          "cannot start " + Lineage.name(cohort.number(), rank) + ": " + why);
    }
  }

  private void describe(Cohort cohort, int rank, int neighbours, Map<String, String> environment) {
    int size = cohort.size();
    int cores = Math.max(0, Runtime.getRuntime().availableProcessors() - neighbours);
    environment.put(JobVariables.SOCKET, identity.socket().toString());
    environment.put(JobVariables.SECRET, cohort.secret());
    environment.put(
        JobVariables.ID, Integer.toString(identity.id() + cohort.number() - Lineage.FIRST));
    describe(cohort.lineage(), environment);
    environment.put(JobVariables.RANK, Integer.toString(rank));
    environment.put(JobVariables.SIZE, Integer.toString(size));
    environment.put(JobVariables.CORES, Integer.toString(cores));
    environment.put(JobVariables.LAUNCHER_PID, Long.toString(ProcessHandle.current().pid()));
    for (String name : List.of("RANK", "LOCAL_RANK", "NODE_RANK")) {
      environment.put("OMPI_COMM_WORLD_" + name, Integer.toString(rank));
    }
    for (String name : List.of("SIZE", "LOCAL_SIZE")) {
      environment.put("OMPI_COMM_WORLD_" + name, Integer.toString(size));
    }
  }

  private static void describe(Lineage lineage, Map<String, String> environment) {
    environment.put(JobVariables.NUMBER, Integer.toString(lineage.number()));
    environment.put(
        JobVariables.PROGRAMS,
        lineage.programs().stream().map(String::valueOf).collect(Collectors.joining(",")));
    // This launcher may itself have been started by a spawned rank.
    environment.remove(JobVariables.PARENT);
    if (lineage.parent().isPresent()) {
      Lineage.Parent parent = lineage.parent().get();
      environment.put(JobVariables.PARENT, parent.job() + "," + parent.rank());
      environment.remove(JobVariables.HOSTS);
    }
  }

  /** Not {@code onExit}, which can queue behind a read from a pipe that a grandchild holds. */
  private void watch(int number, Process process) {
    try {
      int status = process.waitFor();
      janitor.exited(process);
      processes.remove(number);
      events.accept(new Event.Exited(number, status));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends every rank and all that they started: first by asking, then by force. */
  void end(OptionalInt culprit) throws InterruptedException {
    Process blamed = culprit.isPresent() ? processes.get(culprit.getAsInt()) : null;
    if (blamed != null) {
      blamed.waitFor(LAST_WORDS);
    }
    if (processes.values().stream().anyMatch(Process::isAlive)) {
      janitor.terminate();
      awaitAll(SHUTDOWN);
    }
    janitor.sweep();
    // In case the janitor was killed.
    processes.values().forEach(Ranks::kill);
    awaitAll(SHUTDOWN);
  }

  /** Ends the ranks of one job at once, with their descendants. */
  void kill(Cohort cohort) {
    processes.forEach(
        (number, process) -> {
          if (cohort.has(number)) {
            kill(process);
          }
        });
  }

  /** Ends one rank at once, if it still runs. */
  void kill(int number) {
    Process process = processes.get(number);
    if (process != null) {
      kill(process);
    }
  }

  /** {@code Process.destroyForcibly} would drop unread output. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private void awaitAll(Duration limit) throws InterruptedException {
    long endNanos = System.nanoTime() + limit.toNanos();
    for (Process process : processes.values()) {
      process.waitFor(endNanos - System.nanoTime(), NANOSECONDS);
    }
  }
}
