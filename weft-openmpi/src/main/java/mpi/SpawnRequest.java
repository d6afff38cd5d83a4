package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.boot.Recipe;
import dev.weft.mpi.dynamic.Spawning;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of a spawn, at its root. */
@Face
final class SpawnRequest {
  private SpawnRequest() {}

  static Recipe recipe(
      @Nullable String command,
      String @Nullable [] argv,
      int maxprocs,
      @Nullable Info info,
      Errors errors) {
    if (command == null) {
      throw errors.isNull(ErrorClass.ARGUMENT, "a command");
    }
    Map<String, String> hints = Info.hints(info);

    String directory = Spawning.absolute(hints.getOrDefault("wdir", ""));
    List<String> words = new ArrayList<>();
    words.add(find(command, hints.getOrDefault("path", ""), directory));
    for (String argument : argv == null ? new String[0] : argv) {
      if (argument == null) {
        throw errors.isNull(ErrorClass.ARGUMENT, "an argument at index " + (words.size() - 1));
      }
      words.add(argument);
    }
    return new Recipe(
        maxprocs,
        words,
        variables(hints.getOrDefault("env", ""), errors),
        directory,
        hosts(hints.getOrDefault("host", "")));
  }

  static List<Recipe> recipes(
      String @Nullable [] commands,
      String @Nullable [][] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info,
      Errors errors) {
    if (commands == null || maxprocs == null) {
      throw errors.isNull(ErrorClass.ARGUMENT, commands == null ? "commands" : "counts of ranks");
    }
    int count = commands.length;
    checkLength(maxprocs.length, count, "counts of ranks", errors);
    checkLength(argv == null ? count : argv.length, count, "lists of arguments", errors);
    checkLength(info == null ? count : info.length, count, "infos", errors);
    List<Recipe> recipes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      recipes.add(
          recipe(
              commands[i],
              argv == null ? null : argv[i],
              maxprocs[i],
              info == null ? null : info[i],
              errors));
    }
    return recipes;
  }

  private static void checkLength(int given, int needed, String what, Errors errors) {
    if (given < needed) {
      throw errors.of(
          ErrorClass.ARGUMENT, "needs " + needed + " " + what + ", but was given " + given);
    }
  }

  /** The launcher may know this host by another name than its own. */
  private static String hosts(String list) {
    String own =
        "(?i)(^|,)\\s*("
            + Pattern.quote(MPI.getProcessorName())
            + "|127\\.0\\.0\\.1)\\s*(?=[:,]|$)";
    return list.strip().replaceAll(own, "$1localhost");
  }

  /** The command in one of these directories, or else as it is, for the launcher to find. */
  private static String find(String command, String path, String directory) {
    if (path.isEmpty() || command.contains("/")) {
      return command;
    }
    for (String entry : path.split(":", -1)) {
      java.io.File file =
          new java.io.File(entry.startsWith("/") ? entry : directory + "/" + entry, command);
      if (file.isFile() && file.canExecute()) {
        return file.getPath();
      }
    }
    return command;
  }

  private static Map<String, String> variables(String lines, Errors errors) {
    Map<String, String> variables = new HashMap<>();
    for (String line : lines.split("\n", -1)) {
      String[] parts = line.split("=", 2);
      if (parts.length == 2) {
        variables.put(parts[0], parts[1]);
      } else if (!line.isEmpty()) {
        throw errors.of(
            ErrorClass.ARGUMENT,
            "was given '" + line + "' under the key env, but each line must be NAME=VALUE");
      }
    }
    return variables;
  }
}
