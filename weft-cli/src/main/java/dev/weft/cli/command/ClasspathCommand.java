package dev.weft.cli.command;

import dev.weft.cli.host.Dialect;
import dev.weft.cli.host.Installation;
import java.util.List;

/** {@code weft classpath}. */
final class ClasspathCommand implements Command {
  @Override
  public String summary() {
    return "Prints the class path that a program compiles and runs against.";
  }

  @Override
  public int run(List<String> arguments) {
    Syntax syntax = new Syntax("weft classpath", "[--api openmpi|mpj]", summary());
    syntax.add(
        Syntax.valued("DIALECT", "--api")
            .description("What provides package mpi: openmpi (the default) or mpj."));
    syntax.footer("Example:", "  javac -cp \"$(weft classpath)\" App.java");
    Syntax.Parsed line = syntax.parseFlags(arguments);
    if (line.wantsHelp()) {
      return syntax.help();
    }
    String api = line.flags().matchedOptionValue("--api", "openmpi");
    System.out.println(Installation.libraryPath(Dialect.parse(api)));
    return 0;
  }
}
