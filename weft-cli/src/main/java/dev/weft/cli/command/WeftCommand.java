package dev.weft.cli.command;

import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.fabric.settings.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code weft}, which hands over to a subcommand. */
public final class WeftCommand implements Command {
  private final Map<String, Command> subcommands = new LinkedHashMap<>();

  public WeftCommand() {
    subcommands.put("run", new RunCommand());
    subcommands.put("check", new CheckCommand());
    subcommands.put("inspect", new InspectCommand());
    subcommands.put("classpath", new ClasspathCommand());
    subcommands.put("info", new InfoCommand());
    subcommands.put("bench", new BenchCommand());
    subcommands.put("selftest", new SelftestCommand());
  }

  @Override
  public String summary() {
    return "Message passing for the JVM.";
  }

  @Override
  public int run(List<String> arguments) {
    if (arguments.isEmpty()) {
      String names = String.join(", ", subcommands.keySet());
      throw LaunchException.usage("give a command (" + names + "), or see weft --help");
    }
    String first = arguments.getFirst();
    return switch (first) {
      case "help", "--help", "-h" ->
          arguments.size() == 1 ? help() : subcommand(arguments.get(1)).run(List.of("--help"));
      case "--version", "-V" -> {
        System.out.println("weft " + Installation.version());
        yield 0;
      }
      default -> subcommand(first).run(arguments.subList(1, arguments.size()));
    };
  }

  private Command subcommand(String name) {
    Command command = subcommands.get(name);
    if (command == null) {
      String hint =
          Spelling.nearest(name, subcommands.keySet())
              .or(() -> Optional.of("weft run " + name).filter(_ -> name.endsWith(".java")))
              .map(nearest -> "did you mean " + nearest + "?")
              .orElse("see weft --help");
      throw LaunchException.usage("'" + name + "' is not a command of weft; " + hint);
    }
    return command;
  }

  private int help() {
    List<String> lines = new ArrayList<>();
    subcommands.forEach((name, it) -> lines.add("  %-11s %s".formatted(name, it.summary())));
    lines.addAll(List.of("", "Examples:", "  weft run -n 4 examples/Pi.java", "  weft run --help"));
    Syntax syntax = new Syntax("weft", "COMMAND [ARGS]", summary());
    syntax.footer(lines.toArray(String[]::new));
    return syntax.help();
  }
}
