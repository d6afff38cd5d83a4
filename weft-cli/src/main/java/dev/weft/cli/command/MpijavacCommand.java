package dev.weft.cli.command;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.program.JavacCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code mpijavac}: {@code javac} with the library on its class path. */
public final class MpijavacCommand implements Command {
  @Override
  public String summary() {
    return "Runs javac with Weft on the class path.";
  }

  @Override
  public int run(List<String> arguments) {
    if (arguments.isEmpty() || List.of("-h", "-help", "--help").containsAll(arguments)) {
      Syntax syntax = new Syntax("mpijavac", "[JAVAC OPTIONS] FILE...", summary());
      syntax.add(
          Syntax.flag("--showme").description("Print the javac command, and do not run it."));
      syntax.footer("Examples:", "  mpijavac Ring.java", "  mpijavac -d classes src/*.java");
      syntax.help();
      return arguments.isEmpty() ? 2 : 0;
    }
    List<String> words = new ArrayList<>(arguments);
    boolean showOnly = words.removeAll(List.of("--showme", "-showme"));
    List<String> command = JavacCommand.of(words, UserEnvironment.read());
    if (showOnly) {
      System.out.println(String.join(" ", command.stream().map(MpijavacCommand::quote).toList()));
      return 0;
    }
    try {
      return UserEnvironment.process(command).inheritIO().start().onExit().join().exitValue();
    } catch (IOException e) {
      throw LaunchException.failure("cannot run javac: " + e.getMessage());
    }
  }

  /** The word as a shell would have to be given it. */
  private static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
