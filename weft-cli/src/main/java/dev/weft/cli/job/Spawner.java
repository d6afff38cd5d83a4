package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Executable;
import dev.weft.cli.program.Preparer;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.Recipe;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private final JobIdentity identity;
  private final Family family;
  private final Console console;
  private final Consumer<Event> events;

  Spawner(JobIdentity identity, Family family, Console console, Consumer<Event> events) {
    this.identity = identity;
    this.family = family;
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
    Program own = parents.programs().get(parents.lineage().programOf(rank));
    Cohort cohort =
        family.add(
            recipes.stream().map(recipe -> program(recipe, own)).toList(),
            Optional.of(new Lineage.Parent(parents.number(), rank)));
    BlockingQueue<Optional<String>> outcome = new LinkedBlockingQueue<>();
    try {
      Path scratch = identity.directory().resolve("job-" + cohort.number());
      List<Executable> executables = cohort.prepare(new Preparer(scratch, family.ranks()));
      events.accept(new Event.Requested(cohort, executables, outcome::add));
    } catch (RuntimeException failure) {
      family.remove(cohort.number());
      throw failure;
    }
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
    Path directory = Path.of(recipe.directory());
    if (!Files.isDirectory(directory)) {
      throw LaunchException.usage("there is no directory " + directory);
    }
    Map<String, String> variables = new HashMap<>(parent.variables());
    variables.putAll(recipe.variables());
    return new Program(recipe.ranks(), recipe.words(), variables, directory);
  }
}
