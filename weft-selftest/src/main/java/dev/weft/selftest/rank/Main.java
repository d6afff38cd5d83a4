package dev.weft.selftest.rank;

import dev.weft.mpi.Session;
import dev.weft.selftest.Journal;
import dev.weft.selftest.scenario.Scenario;
import dev.weft.selftest.trial.Outcome;
import dev.weft.selftest.trial.Sizes;
import dev.weft.selftest.trial.Trials;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Takes {@code JOURNAL stop|go-on FIRST_SEED RUNS SCENARIO...}, and runs each scenario with that
 * many consecutive seeds. Rank 0 writes the {@link Journal}. A failure is told there, and not by
 * the exit status. It ends the job, or with {@code go-on} only that scenario's runs with those
 * sizes.
 */
public final class Main {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    boolean stop = arguments[1].equals("stop");
    long firstSeed = Long.parseLong(arguments[2]);
    long runs = Long.parseLong(arguments[3]);
    try (Session session = Session.open();
        Writer file =
            session.world().rank() == 0
                ? Files.newBufferedWriter(Path.of(arguments[0]))
                : Writer.nullWriter()) {
      Journal journal = new Journal(file);
      Trials trials = new Trials(new MpiTeam(session.world()), settings(), PATIENCE);
      Watchdog watchdog = Watchdog.start(trials.limit().plus(PATIENCE));
      for (String name : List.of(arguments).subList(4, arguments.length)) {
        Set<Sizes> failed = EnumSet.noneOf(Sizes.class);
        for (long seed = firstSeed; seed < firstSeed + runs; seed++) {
          if (!failed.contains(Sizes.of(seed))) {
            journal.start(name, seed);
            long startNanos = System.nanoTime();
            Outcome outcome = trials.run(Scenario.named(name), seed);
            journal.end(name, seed, outcome, System.nanoTime() - startNanos);
            watchdog.onProgress();
            if (!outcome.passed()) {
              if (stop) {
                return;
              }
              failed.add(Sizes.of(seed));
            }
          }
        }
      }
    }
  }

  /** An endpoint on its own would listen on every interface. */
  private static Map<String, String> settings() {
    String interfaces = System.getenv().getOrDefault("WEFT_TCP_INCLUDE", "");
    String transport = System.getenv().getOrDefault("WEFT_TRANSPORT", "auto");
    interfaces = System.getProperty("weft.tcp-include", interfaces);
    transport = System.getProperty("weft.transport", transport);
    return Map.of(
        "tcp-include",
        interfaces.isBlank() ? "lo" : interfaces,
        "transport",
        transport.strip().toLowerCase(Locale.ROOT));
  }
}
