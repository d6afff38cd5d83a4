package dev.weft.selftest.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Session;
import dev.weft.selftest.scenario.Scenario;
import dev.weft.selftest.trial.Outcome;
import dev.weft.selftest.trial.Sizes;
import dev.weft.selftest.trial.Trials;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Takes {@code JOURNAL FIRST_SEED RUNS SCENARIO...}, and runs each scenario with that many
 * consecutive seeds. Rank 0 writes the {@link Journal}, and the first failure ends the job. With
 * {@link #TABLE} in place of a file it prints the table, and a failure ends only that scenario's
 * runs with those sizes.
 */
public final class Main {
  public static final String TABLE = "-";

  /** An emulated machine needs more. */
  private static final Duration PATIENCE =
      Duration.ofSeconds(Long.getLong("weft-selftest.patience-seconds", 10));

  private final List<String> scenarios;
  private final long firstSeed;
  private final long runs;
  private final Trials trials;

  private Main(Communicator world, List<String> arguments) {
    // Under another launcher each rank has drawn a seed of its own.
    firstSeed = world.allGather(Long.parseLong(arguments.get(1)))[0];
    runs = Long.parseLong(arguments.get(2));
    scenarios = arguments.subList(3, arguments.size());
    trials = new Trials(new MpiTeam(world), settings(world), PATIENCE);
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.exit(run(List.of(arguments)));
  }

  /** Returns this rank's exit status. A journal tells of a failure by itself. */
  public static int run(List<String> arguments) throws IOException, InterruptedException {
    try (Session session = Session.open()) {
      Main main = new Main(session.world(), arguments);
      boolean hasTable = arguments.getFirst().equals(TABLE);
      if (session.world().rank() != 0) {
        main.play(new Journal(_ -> {}), /* goesOn= */ hasTable);
        return 0;
      }
      return hasTable ? main.playForTable() : main.playForJournal(Path.of(arguments.getFirst()));
    }
  }

  private int playForTable() throws InterruptedException {
    Printer printer = new Printer(new Table(scenarios, (int) (runs / Sizes.values().length)));
    // When another rank dies, this one is told to end. The table then names the run under way.
    Runtime.getRuntime().addShutdownHook(new Thread(printer::print));
    play(new Journal(printer::enter), /* goesOn= */ true);
    return printer.print() ? 0 : 1;
  }

  private int playForJournal(Path path) throws IOException, InterruptedException {
    try (PrintStream file = new PrintStream(Files.newOutputStream(path), true, UTF_8)) {
      play(new Journal(file::println), /* goesOn= */ false);
      return file.checkError() ? 1 : 0;
    }
  }

  private void play(Journal journal, boolean goesOn) throws InterruptedException {
    Watchdog watchdog = Watchdog.start(trials.limit().plus(PATIENCE));
    for (String name : scenarios) {
      Set<Sizes> failed = EnumSet.noneOf(Sizes.class);
      for (long seed = firstSeed; seed < firstSeed + runs; seed++) {
        if (!failed.contains(Sizes.of(seed))) {
          journal.start(name, seed);
          long startNanos = System.nanoTime();
          Outcome outcome = trials.run(Scenario.named(name), seed);
          journal.end(name, seed, outcome, System.nanoTime() - startNanos);
          watchdog.onProgress();
          if (!outcome.passed()) {
            if (!goesOn) {
              return;
            }
            failed.add(Sizes.of(seed));
          }
        }
      }
    }
  }

  /** An endpoint on its own would listen on every interface, which a job on one host must not. */
  private static Map<String, String> settings(Communicator world) {
    String transport = setting("weft.transport", "WEFT_TRANSPORT", "auto").toLowerCase(Locale.ROOT);
    boolean isOneHost;
    try (Communicator host = world.splitByHost()) {
      isOneHost = host.size() == world.size();
    }
    return isOneHost && setting("weft.tcp-include", "WEFT_TCP_INCLUDE", "").isEmpty()
        ? Map.of("transport", transport, "tcp-include", "lo")
        : Map.of("transport", transport);
  }

  private static String setting(String property, String variable, String otherwise) {
    return System.getProperty(property, System.getenv().getOrDefault(variable, otherwise)).strip();
  }
}
