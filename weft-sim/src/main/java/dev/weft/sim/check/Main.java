package dev.weft.sim.check;

import dev.weft.fabric.settings.Settings;
import dev.weft.mpi.core.Understudy;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.Tape;
import dev.weft.sim.load.Classes;
import dev.weft.sim.load.RankLoader;
import dev.weft.sim.network.Network;
import dev.weft.sim.schedule.Seed;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The JVM in which {@code weft check} runs a program. Its class path is the program's. */
final class Main {
  private static final int USAGE = 2;
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);
  private static final Duration BETWEEN_UPDATES = Duration.ofMillis(200);

  private final Order order;
  private final PrintStream err = System.err;
  private final boolean isOnTerminal = isTerminal();
  private Duration shown = Duration.ZERO;

  private Main(Order order) {
    this.order = order;
  }

  public static void main(String[] words) throws IOException, InterruptedException {
    Path receipt = Path.of(System.getProperty(Order.RECEIPT));
    Main main = new Main(Order.fromWords(List.of(words)));
    Runtime.getRuntime().addShutdownHook(new Thread(main::onExit));
    int status = main.run();
    System.out.flush();
    Files.createFile(receipt);
    // Threads of the program may still run, and each schedule has added its hooks.
    Runtime.getRuntime().halt(status);
  }

  /** An exit that has got past the rewriting, as by reflection, must not pass for success. */
  private void onExit() {
    boolean isSignal =
        Thread.getAllStackTraces().keySet().stream()
            .anyMatch(it -> it.getName().matches("SIG\\w+ handler"));
    if (!isSignal) {
      err.println("weft: " + Order.ENDED_JVM);
      Runtime.getRuntime().halt(USAGE);
    }
  }

  private int run() throws InterruptedException {
    Search search;
    try {
      search = new Search(scenario(), order.plan());
    } catch (IllegalArgumentException bad) {
      err.println("weft: " + bad.getMessage());
      return USAGE;
    }
    Seed seed = order.seed().orElse(null);
    Finding finding = seed == null ? search.run(this::showProgress) : search.replay(seed);
    err.print(isOnTerminal && !shown.isZero() ? "\r\033[K" : "");
    err.print(
        seed == null
            ? Report.ofSearch(finding, it -> order.replayPrefix() + it + order.replaySuffix())
            : Report.ofReplay(finding, seed));
    return finding.status();
  }

  private List<String> argumentsOf(ClassLoader rank) {
    List<String> arguments = new ArrayList<>(order.program().subList(1, order.program().size()));
    if (order.takesRank()
        && rank instanceof RankLoader loader
        && loader.simulation() instanceof Understudy it) {
      arguments.set(0, Integer.toString(it.bootstrap().place().rank()));
    }
    return arguments;
  }

  private Scenario scenario() {
    ClassLoader source = ClassLoader.getSystemClassLoader();
    String name = order.program().getFirst();
    try {
      if (MainMethod.find(Class.forName(name, /* initialize= */ false, source)).isEmpty()) {
        throw new IllegalArgumentException(name + " has no main method");
      }
    } catch (ClassNotFoundException | LinkageError missing) {
      throw new IllegalArgumentException("cannot load the class " + name + ": " + missing, missing);
    }
    return new Scenario(
        order.ranks(),
        new Classes(source, List.of()),
        loader -> new MainMethod(name, argumentsOf(loader)).run(loader),
        Settings.read(System.getenv(), System.getProperties()),
        order.mortals(),
        new Tape(System.in),
        /* variesRandomNumbers= */ !order.plan().comparesOutput(),
        Network.Sizes.USUAL,
        /* isRough= */ false);
  }

  private void showProgress(long schedules, Duration time) {
    if (time.minus(shown).compareTo(isOnTerminal ? BETWEEN_UPDATES : BETWEEN_LINES) >= 0
        && time.compareTo(order.plan().budget()) < 0) {
      shown = time;
      String line =
          String.format(Locale.ROOT, "weft: %,d schedules in %d s", schedules, time.toSeconds());
      err.print(isOnTerminal ? "\r" + line : line + "\n");
    }
  }

  private static boolean isTerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }
}
