package dev.weft.mpi.dynamic;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.Recipe;
import dev.weft.mpi.core.Bridge;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.error.Errors;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Both sides of a spawn. The root asks the launcher, which answers once every new rank is opening
 * its session. The root and the new job's rank 0 are then the leaders of a {@link Bridge}.
 */
public final class Spawning {
  private Spawning() {}

  /**
   * Collective over the parents.
   *
   * @param recipes asked at the root only, where it makes its errors with what it is given
   */
  public static Context spawn(Context parents, int root, Function<Errors, List<Recipe>> recipes) {
    LocalRank local = parents.local();
    return Bridge.build(
        parents,
        Kind.SPAWN,
        root,
        (own, errors) -> {
          int job = start(local, recipes.apply(errors), errors);
          return Bridge.swapWithRelative(local, job, 0, own, errors);
        });
  }

  /** The other half, which every rank of a job calls first of all. Null if nobody spawned it. */
  public static @Nullable Context joinParents(LocalRank local) {
    Lineage.Parent parent = local.bootstrap().place().lineage().parent().orElse(null);
    if (parent == null) {
      return null;
    }
    Context parents =
        Bridge.build(
            local.world(),
            Kind.SPAWN,
            0,
            (own, errors) ->
                Bridge.swapWithRelative(local, parent.job(), parent.rank(), own, errors));
    parents.rename("parent");
    return parents;
  }

  /** A directory as the launcher needs it, which does not know where this process is. */
  public static String absolute(String directory) {
    String here = System.getProperty("user.dir");
    return directory.isEmpty()
        ? here
        : directory.startsWith("/") ? directory : here + "/" + directory;
  }

  private static int start(LocalRank local, List<Recipe> recipes, Errors errors) {
    if (recipes.isEmpty()) {
      throw errors.of(ErrorClass.ARGUMENT, "needs at least one program, but was given none");
    }
    recipes.forEach(recipe -> check(recipe, errors));
    try {
      Map<String, String> inherited = local.tracing().variablesOfSpawned();
      return local.bootstrap().spawn(recipes.stream().map(it -> with(inherited, it)).toList());
    } catch (IOException failure) {
      throw errors.of(ErrorClass.SPAWN, "cannot start its ranks: " + failure.getMessage());
    }
  }

  private static Recipe with(Map<String, String> defaults, Recipe recipe) {
    Map<String, String> variables = new HashMap<>(defaults);
    variables.putAll(recipe.variables());
    return new Recipe(
        recipe.ranks(), recipe.words(), variables, recipe.directory(), recipe.hosts());
  }

  private static void check(Recipe recipe, Errors errors) {
    if (recipe.ranks() < 1) {
      throw errors.of(
          ErrorClass.ARGUMENT,
          "needs at least 1 rank for each program, but was given " + recipe.ranks());
    }
    if (recipe.words().getFirst().isEmpty()) {
      throw errors.of(ErrorClass.ARGUMENT, "needs a command, but was given an empty one");
    }
    if (recipe.texts().anyMatch(text -> text.indexOf('\0') >= 0)) {
      throw errors.of(
          ErrorClass.ARGUMENT, "was given text with a NUL character, which no process can receive");
    }
    for (String name : recipe.variables().keySet()) {
      if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
        throw errors.of(
            ErrorClass.ARGUMENT,
            "was given the variable '" + name + "', but a name has only letters, digits and _");
      }
    }
  }
}
