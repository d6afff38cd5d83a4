package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.output.Console;
import dev.weft.cli.place.Layout;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.Recipe;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** Serves a request to spawn, on the thread of its connection. {@link Births} does the rest. */
final class Spawner {
  /** How long ranks may take to open their sessions before the user is told who waits for them. */
  private static final int QUIET_SECONDS = 30;

  private final Planner planner;
  private final Console console;
  private final Consumer<Event> events;

  Spawner(Planner planner, Console console, Consumer<Event> events) {
    this.planner = planner;
    this.console = console;
    this.events = events;
  }

  /**
   * Returns the number of the new job, once all of its ranks are opening their sessions.
   *
   * @throws LaunchException if they cannot, in which case none of them is left
   */
  int spawn(Cohort parents, int rank, List<Recipe> recipes)
      throws IOException, InterruptedException {
    Program own = parents.parts().get(parents.lineage().programOf(rank)).program();
    List<JobSpec.Part> parts = new ArrayList<>();
    for (Recipe recipe : recipes) {
      Layout layout = planner.layoutFor(recipe.hosts(), parents.hosts().get(rank));
      parts.add(new JobSpec.Part(program(recipe, own), layout));
    }
    Cohort cohort = planner.plan(parts, Optional.of(new Lineage.Parent(parents.number(), rank)));
    BlockingQueue<Optional<String>> outcome = new LinkedBlockingQueue<>();
    events.accept(new Event.Requested(cohort, outcome::add));
    Optional<String> failure = outcome.poll(QUIET_SECONDS, SECONDS);
    if (failure == null) {
      console.note(
          "%s has waited %s s in spawn for the ranks of %s to call Session.open or MPI.Init"
              .formatted(Lineage.name(parents.number(), rank), QUIET_SECONDS, cohort));
      failure = outcome.take();
    }
    if (failure.isPresent()) {
      throw LaunchException.failure(failure.get());
    }
    return cohort.number();
  }

  /** It gets the variables that the launcher gave the rank that spawns it, and so its settings. */
  private static Program program(Recipe recipe, Program parent) {
    String encoding = System.getProperty("native.encoding");
    if (!recipe.texts().allMatch(Charset.forName(encoding).newEncoder()::canEncode)) {
      throw LaunchException.usage(
          "some of the text is not " + encoding + ", so it cannot be passed on unchanged");
    }
    Map<String, String> variables = new HashMap<>(parent.variables());
    variables.putAll(recipe.variables());
    return new Program(recipe.ranks(), recipe.words(), variables, Path.of(recipe.directory()));
  }
}
