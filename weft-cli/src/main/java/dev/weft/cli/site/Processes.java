package dev.weft.cli.site;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.JobDirectory;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.Pinning;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.program.Executable;
import dev.weft.cli.program.Preparer;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.JobVariables;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** The ranks on this machine, whether the launcher or its agent starts them. */
public final class Processes {
  /** How long a rank that has announced its failure may take to say the rest and exit. */
  private static final Duration LAST_WORDS = Duration.ofMillis(200);

  /** How long shutdown hooks may run between SIGTERM and SIGKILL. */
  private static final Duration SHUTDOWN = Duration.ofMillis(500);

  private record Key(int job, int program) {}

  private final JobDirectory directory;
  private final Janitor janitor;
  private final Pinning pinning;
  private final Site.Listener listener;
  private final Map<Key, Executable> executables = new ConcurrentHashMap<>();

  /** Read once: a quota can change, and ranks that plan for a crowd must all think it one. */
  private final int cores = Runtime.getRuntime().availableProcessors();

  /** Those that have not exited, by their numbers. */
  private final Map<Integer, Process> processes = new ConcurrentHashMap<>();

  /** Words to put before a command, which the processes take in turn. */
  private List<List<String>> bindings = List.of();

  private int started;

  public Processes(Janitor janitor, Pinning pinning, Site.Listener listener) {
    this.directory = janitor.directory();
    this.janitor = janitor;
    this.pinning = pinning;
    this.listener = listener;
  }

  /** As {@link Site#count}. */
  public static int count(Binding part) {
    return part == Binding.NONE ? Runtime.getRuntime().availableProcessors() : part.places().size();
  }

  /**
   * As {@link Site#prepare}.
   *
   * @param messages for what the compiler says
   */
  public void prepare(int job, Map<Integer, Program> programs, int ranksOnHost, Writer messages) {
    synchronized (this) {
      bindings = bindings.isEmpty() ? pinning.prefixes() : bindings;
    }
    Preparer preparer =
        new Preparer(Optional.of(directory.path().resolve("job-" + job)), ranksOnHost, messages);
    programs.forEach((index, it) -> executables.put(new Key(job, index), preparer.prepare(it)));
  }

  /**
   * Starts a rank.
   *
   * @param input what it reads, if it is the one that does
   * @throws LaunchException if the machine refuses, with the bare cause
   */
  public synchronized Process start(Launch launch, Redirect input) {
    Executable executable =
        Objects.requireNonNull(executables.get(new Key(launch.job(), launch.program())));
    List<String> command = new ArrayList<>(janitor.prefix());
    command.addAll(bindings.get(started++ % bindings.size()));
    command.addAll(executable.asRank(launch.rank(), launch.size()).command());
    ProcessBuilder builder = UserEnvironment.process(command);
    builder.directory(executable.directory().toFile());
    builder.environment().putAll(executable.variables());
    describe(launch, builder.environment());
    builder.redirectInput(launch.readsInput() ? input : Redirect.from(new File("/dev/null")));
    try {
      Process process = builder.start();
      processes.put(launch.process(), process);
      Thread.ofPlatform()
          .daemon()
          .name("weft-rank-" + launch.rank())
          .start(() -> watch(launch.process(), process));
      return process;
    } catch (IOException | OutOfMemoryError e) {
      // The JDK follows the cause with a page of guesses.
      String message = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
      throw LaunchException.failure(message.lines().findFirst().orElse(""));
    }
  }

  private void describe(Launch launch, Map<String, String> environment) {
    launch
        .variables()
        .forEach(
            (name, value) -> environment.compute(name, (_, _) -> value.isEmpty() ? null : value));
    int free = Math.max(0, cores - launch.neighbours());
    environment.put(JobVariables.SOCKET, directory.control().toString());
    environment.put(JobVariables.CORES, Integer.toString(free));
    environment.put(JobVariables.LAUNCHER_PID, Long.toString(ProcessHandle.current().pid()));
  }

  /** Not {@code onExit}, which can queue behind a read from a pipe that a grandchild holds. */
  private void watch(int number, Process process) {
    try {
      int status = process.waitFor();
      janitor.exited(process);
      processes.remove(number);
      listener.exited(number, status);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** As {@link Site#end}. It also removes the job's directory. */
  public void end(OptionalInt culprit) throws InterruptedException {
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
    processes.values().forEach(Processes::kill);
    awaitAll(SHUTDOWN);
  }

  /** As {@link Site#kill}. */
  public void kill(int number) {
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
