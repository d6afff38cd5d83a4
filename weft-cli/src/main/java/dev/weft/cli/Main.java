package dev.weft.cli;

import dev.weft.cli.command.MpijavacCommand;
import dev.weft.cli.command.MpirunCommand;
import dev.weft.cli.command.MpjrunCommand;
import dev.weft.cli.command.WeftCommand;
import dev.weft.cli.host.Caches;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.output.Console;
import dev.weft.cli.remote.Agent;
import java.time.Duration;
import java.util.List;

/** Runs one of the commands in {@code bin}. */
public final class Main {
  private Main() {}

  /** Takes the command's name, then the user's arguments. */
  public static void main(String[] words) {
    int status;
    try {
      status = run(words[0], List.of(words).subList(1, words.length));
    } catch (LaunchException e) {
      Console.print(String.valueOf(e.getMessage()));
      status = e.status();
    }
    Caches.renewIfDue();
    System.exit(status);
  }

  private static int run(String name, List<String> arguments) {
    for (String argument : arguments) {
      if (argument.indexOf(UserEnvironment.UNDECODABLE) >= 0) {
        throw LaunchException.usage(
            "the argument '%s' is not %s text, so it cannot be passed on unchanged"
                .formatted(argument, System.getProperty("native.encoding")));
      }
    }
    return switch (name) {
      case "mpirun", "mpiexec" -> new MpirunCommand(name).run(arguments);
      case "mpjrun", "mpjrun.sh" -> new MpjrunCommand(name).run(arguments);
      case "mpijavac" -> new MpijavacCommand().run(arguments);
      case "agent" -> Agent.run(Duration.ofSeconds(Long.parseLong(arguments.getFirst())));
      default -> new WeftCommand().run(arguments);
    };
  }
}
