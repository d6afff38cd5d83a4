package dev.weft.mpi.boot;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/**
 * What some of the ranks of a spawned job are to run.
 *
 * @param words the command and its arguments
 * @param variables what to add to the environment
 * @param directory the working directory, as an absolute path
 * @param hosts those to choose from, as for {@code --host}, or nothing for all
 */
public record Recipe(
    int ranks, List<String> words, Map<String, String> variables, String directory, String hosts) {

  public Recipe {
    words = List.copyOf(words);
    variables = Map.copyOf(variables);
  }

  /** One that may run on any host of its launcher. */
  public Recipe(int ranks, List<String> words, Map<String, String> variables, String directory) {
    this(ranks, words, variables, directory, "");
  }

  /** For each: ranks, directory, hosts, a count and the words, a count and the names and values. */
  static List<String> toFields(List<Recipe> recipes) {
    List<String> fields = new ArrayList<>();
    for (Recipe recipe : recipes) {
      fields.add(Integer.toString(recipe.ranks));
      fields.add(recipe.directory);
      fields.add(recipe.hosts);
      fields.add(Integer.toString(recipe.words.size()));
      fields.addAll(recipe.words);
      fields.add(Integer.toString(recipe.variables.size()));
      recipe.variables.forEach((name, value) -> fields.addAll(List.of(name, value)));
    }
    return fields;
  }

  /**
   * Reads the fields of a request to spawn.
   *
   * @throws IllegalArgumentException unless they are one or more recipes
   */
  public static List<Recipe> fromFields(List<String> fields) {
    List<Recipe> recipes = new ArrayList<>();
    Iterator<String> rest = fields.iterator();
    try {
      do {
        recipes.add(read(rest));
      } while (rest.hasNext());
    } catch (NoSuchElementException cutShort) {
      throw new IllegalArgumentException("a program to spawn is cut short", cutShort);
    }
    return recipes;
  }

  private static Recipe read(Iterator<String> fields) {
    int ranks = Integer.parseInt(fields.next());
    String directory = fields.next();
    String hosts = fields.next();
    List<String> words = new ArrayList<>();
    for (int left = Integer.parseInt(fields.next()); left > 0; left--) {
      words.add(fields.next());
    }
    Map<String, String> variables = new HashMap<>();
    for (int left = Integer.parseInt(fields.next()); left > 0; left--) {
      variables.put(fields.next(), fields.next());
    }
    if (ranks < 1 || words.isEmpty()) {
      throw new IllegalArgumentException("a program to spawn has no ranks or no command");
    }
    return new Recipe(ranks, words, variables, directory, hosts);
  }

  /** Every piece of the user's text. */
  public Stream<String> texts() {
    return Stream.of(words, variables.keySet(), variables.values(), List.of(directory))
        .flatMap(Collection::stream);
  }
}
