package dev.weft.mpi;

import dev.weft.mpi.boot.Recipe;
import dev.weft.mpi.dynamic.Spawning;
import dev.weft.mpi.error.Errors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some ranks of a {@linkplain Communicator#spawn spawned} job run. It is immutable, and starts
 * as one rank in this process's working directory.
 *
 * {@snippet :
 * Program workers = Program.ofMain(Worker.class, "input.txt").ranks(4).env("LEVEL", "2");
 * }
 */
public final class Program {
  private final Recipe recipe;

  private Program(Recipe recipe) {
    this.recipe = recipe;
  }

  /**
   * Anything that {@code weft run} takes as a program: a command, {@code App.java}, or {@code java}
   * and its options. The arguments arrive unchanged, and no shell reads them.
   */
  public static Program of(String command, String... arguments) {
    return withWords(List.of(Arguments.required(command, "a command")), arguments);
  }

  /** A main class, with this process's class path. */
  public static Program ofMain(Class<?> main, String... arguments) {
    String classPath =
        Stream.of(System.getProperty("java.class.path", "").split(":", -1))
            .map(Spawning::absolute)
            .distinct()
            .collect(Collectors.joining(":"));
    String name = Arguments.required(main, "a class").getName();
    return withWords(List.of("java", "-cp", classPath, name), arguments);
  }

  private static Program withWords(List<String> start, String[] arguments) {
    List<String> words = new ArrayList<>(start);
    words.addAll(Arguments.listOf(arguments, ErrorClass.ARGUMENT, "an argument"));
    return new Program(new Recipe(1, words, Map.of(), Spawning.absolute("")));
  }

  /** The same program as so many ranks, which must be at least 1. */
  public Program ranks(int count) {
    return new Program(new Recipe(count, recipe.words(), recipe.variables(), recipe.directory()));
  }

  /** The same program in another working directory, where its own relative paths then start. */
  public Program in(Path directory) {
    String absolute = Spawning.absolute(Arguments.required(directory, "a directory").toString());
    return new Program(new Recipe(recipe.ranks(), recipe.words(), recipe.variables(), absolute));
  }

  /** The same program with one more environment variable. */
  public Program env(String name, String value) {
    Map<String, String> variables = new HashMap<>(recipe.variables());
    variables.put(Arguments.required(name, "a name"), Arguments.required(value, "a value"));
    return new Program(new Recipe(recipe.ranks(), recipe.words(), variables, recipe.directory()));
  }

  static List<Recipe> recipesOf(@Nullable List<Program> programs, Errors errors) {
    if (programs == null || programs.stream().anyMatch(Objects::isNull)) {
      throw errors.isNull(ErrorClass.ARGUMENT, "a program");
    }
    return programs.stream().map(program -> program.recipe).toList();
  }

  /** Such as "4 x [java, Worker]". */
  @Override
  public String toString() {
    return recipe.ranks() + " x " + recipe.words();
  }
}
