package dev.weft.junit.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.junit.script.Parcel;
import dev.weft.junit.script.Script;
import dev.weft.mpi.boot.Entropy;
import dev.weft.mpi.boot.JobVariables;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.core.MainThreadWatch;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Starts a JVM for each rank of a test, and leaves none behind. */
public final class ProcessJob {
  private static final int SECRET_BYTES = 16;

  /** The part of the machine's memory that the heaps of all ranks may fill together. */
  private static final double HEAPS_PERCENT = 50;

  /** A process that a rank has left behind may hold its output open. */
  private static final Duration DRAINING = Duration.ofSeconds(5);

  private static final Duration ANSWERING = Duration.ofSeconds(5);
  private static final Duration LOOK = Duration.ofMillis(10);

  private final Desk desk;
  private final ClassLoader loader;
  private final int size;
  private final Umpire umpire;
  private final String secret = HexFormat.of().formatHex(Entropy.bytes(SECRET_BYTES));
  private final int id = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
  private final int cores = Runtime.getRuntime().availableProcessors();
  private final List<Process> processes = new ArrayList<>();
  private final List<Thread> helpers = new ArrayList<>();

  private ProcessJob(Desk desk, ClassLoader loader, int size) throws IOException {
    this.desk = desk;
    this.loader = loader;
    this.size = size;
    umpire = new Umpire(size);
  }

  /** Returns nothing if every rank has passed. The type is the test's class. */
  public static Optional<Failure> run(
      Script script, Class<?> type, int ranks, Settings settings, Duration limit)
      throws IOException, InterruptedException {
    Desk desk = Desk.create();
    try {
      return new ProcessJob(desk, type.getClassLoader(), ranks).run(script, settings, limit);
    } finally {
      desk.remove();
    }
  }

  private Optional<Failure> run(Script script, Settings settings, Duration limit)
      throws IOException, InterruptedException {
    Properties properties = new Properties();
    System.getProperties()
        .stringPropertyNames()
        .forEach(name -> properties.setProperty(name, System.getProperty(name, "")));
    properties.setProperty(Setting.STRICT.property(), settings.text(Setting.STRICT));
    Parcel.of(properties).write(desk.properties());
    Parcel.of(script).write(desk.script());
    Files.writeString(desk.options(), JvmOptions.file(classPath()));
    try (var _ = new Switchboard(desk.control(), secret, umpire)) {
      try {
        for (int rank = 0; rank < size; rank++) {
          start(rank);
        }
        return umpire.await(limit) ? umpire.verdict() : Optional.of(timeout(limit));
      } finally {
        stop();
      }
    }
  }

  /** JUnit's console launcher keeps the tests in a loader of its own. */
  private String classPath() {
    List<String> entries = new ArrayList<>();
    for (ClassLoader next = loader; next != null; next = next.getParent()) {
      if (next instanceof URLClassLoader it) {
        entries.addAll(
            0,
            Stream.of(it.getURLs())
                .filter(url -> url.getProtocol().equals("file"))
                .map(url -> URLDecoder.decode(url.getPath().replace("+", "%2B"), UTF_8))
                .toList());
      }
    }
    entries.addFirst(System.getProperty("java.class.path"));
    return String.join(File.pathSeparator, entries);
  }

  private void start(int rank) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            String.format(Locale.ROOT, "-XX:MaxRAMPercentage=%.3f", HEAPS_PERCENT / size),
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8",
            "@" + desk.options(),
            RankMain.class.getName(),
            desk.path().toString(),
            Integer.toString(rank));
    builder.command().addAll(0, Offspring.ownSession());
    Map<String, String> variables = builder.environment();
    variables.keySet().removeIf(name -> name.startsWith(Settings.JOB_PREFIX));
    Map.of(
            JobVariables.SOCKET, desk.control(),
            JobVariables.SECRET, secret,
            JobVariables.ID, id,
            JobVariables.RANK, rank,
            JobVariables.SIZE, size,
            JobVariables.PROGRAMS, size,
            JobVariables.NUMBER, Lineage.FIRST,
            JobVariables.CORES, cores,
            JobVariables.LAUNCHER_PID, ProcessHandle.current().pid())
        .forEach((name, value) -> variables.put(name, value.toString()));
    Process process = builder.start();
    processes.add(process);
    pump(process.inputReader(UTF_8), System.out);
    pump(process.errorReader(UTF_8), System.err);
    helpers.add(Thread.ofPlatform().daemon().name("weft-exit").start(() -> watch(rank, process)));
  }

  private void watch(int rank, Process process) {
    int status = process.onExit().join().exitValue();
    // At once, before another process could get the rank's id.
    Offspring.end(process.toHandle());
    umpire.onExit(rank, failure(rank, status));
  }

  /** Asks the ranks that still run where they are. */
  private Failure timeout(Duration limit) throws InterruptedException {
    List<Integer> running = umpire.running();
    for (int rank : running) {
      try {
        processes.get(rank).getOutputStream().write(0);
        processes.get(rank).getOutputStream().flush();
      } catch (IOException ended) {
        // Then it has no line.
      }
    }
    StringBuilder words =
        new StringBuilder("the test has not ended within " + limit.toSeconds() + " s\n\n");
    long deadlineNanos = System.nanoTime() + ANSWERING.toNanos();
    for (int rank : running) {
      String place = whereabouts(rank, deadlineNanos);
      words.append(
          "  rank " + rank + " still runs" + (place.isEmpty() ? "" : " at " + place) + "\n");
    }
    return Failure.of(words + "\nweft: if it needs longer, raise @OnRanks(seconds = ...)");
  }

  private String whereabouts(int rank, long deadlineNanos) throws InterruptedException {
    do {
      try {
        String line = Files.readString(desk.whereabouts(rank));
        if (line.endsWith("\n")) {
          return line.strip();
        }
      } catch (IOException notYet) {
        // It looks again.
      }
    } while (!processes.get(rank).waitFor(LOOK) && System.nanoTime() - deadlineNanos < 0);
    return "";
  }

  /** A build tool may keep the JVM's own descriptors for itself. */
  private void pump(BufferedReader from, PrintStream to) {
    helpers.add(
        Thread.ofPlatform()
            .daemon()
            .name("weft-output")
            .start(
                () -> {
                  try (from) {
                    for (String line = from.readLine(); line != null; line = from.readLine()) {
                      to.println(line);
                    }
                  } catch (IOException closed) {
                    // The rank has gone.
                  }
                }));
  }

  private Optional<Failure> failure(int rank, int status) {
    Optional<Throwable> thrown = desk.collect(rank, loader);
    boolean hasPassed = Files.exists(desk.passed(rank));
    if (thrown.isPresent()) {
      return Optional.of(
          new Failure("rank " + rank + " threw " + MainThreadWatch.summary(thrown.get()), thrown));
    }
    return hasPassed && status == 0
        ? Optional.empty()
        : Optional.of(
            Failure.of(
                "rank "
                    + rank
                    + " exited with status "
                    + status
                    + (hasPassed ? "" : " before the end of the test")));
  }

  /** Kills by handle, which leaves the pipes open for the last of the output. */
  private void stop() throws InterruptedException {
    for (Process process : processes) {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
    processes.forEach(process -> process.onExit().join());
    long deadlineNanos = System.nanoTime() + DRAINING.toNanos();
    for (Thread helper : helpers) {
      helper.join(Duration.ofNanos(deadlineNanos - System.nanoTime()));
    }
  }
}
