package dev.weft.cli.program;

import dev.weft.cli.host.Dialect;
import dev.weft.cli.host.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Adds the library to a user's {@code javac} line. */
public final class JavacCommand {
  private JavacCommand() {}

  /** The whole command. The last class path counts, so the user's words stay as they are. */
  public static List<String> of(List<String> arguments, Map<String, String> environment) {
    List<String> words = new ArrayList<>();
    for (String word : arguments) {
      boolean isFile = word.startsWith("@") && !word.startsWith("@@");
      words.addAll(isFile ? ArgumentFile.read(Path.of(word.substring(1))) : List.of(word));
    }
    List<String> command = new ArrayList<>(List.of(Installation.jdkTool("javac").toString()));
    command.addAll(arguments);
    if (!arguments.isEmpty() && JavaOptions.takesNextWord(arguments.getLast())) {
      return command; // For javac to say what is missing.
    }
    String classPath = environment.getOrDefault("CLASSPATH", "");
    String modulePath = "";
    for (int i = 0; i < words.size(); i++) {
      int end = JavaOptions.takesNextWord(words.get(i)) ? i + 2 : i + 1;
      JavaLine.Option option = new JavaLine.Option(words.subList(i, Math.min(end, words.size())));
      if (JavaOptions.CLASS_PATH.contains(option.name())) {
        classPath = option.value();
      } else if (JavaOptions.MODULE_PATH.contains(option.name())) {
        modulePath = ":" + option.value();
      }
    }
    Dialect dialect =
        Recognition.ofSources(
            words.stream().filter(word -> word.endsWith(".java")).map(Path::of).toList());
    command.addAll(List.of("-cp", JavaCommand.classPath(dialect, classPath)));
    if (!modulePath.isEmpty() || words.stream().anyMatch(w -> w.endsWith("module-info.java"))) {
      command.addAll(List.of("--module-path", Installation.libraryPath(dialect) + modulePath));
    }
    return command;
  }
}
