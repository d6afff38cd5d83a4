package dev.weft.cli.command;

import dev.weft.cli.job.Job;
import java.util.List;

/** {@code weft run}. */
final class RunCommand implements Command {
  @Override
  public String summary() {
    return "Runs a program as a job of several ranks.";
  }

  @Override
  public int run(List<String> arguments) {
    Syntax syntax =
        new Syntax(
            "weft run",
            "[FLAGS] [JVM OPTIONS] PROGRAM [ARGS]",
            summary(),
            "PROGRAM is App.java, -cp PATH Main, -jar app.jar, or any command.");
    JobFlags.declare(syntax, /* showSettings= */ true);
    syntax.footer(
        "weft info lists every setting, with its value and what it takes. Each is a flag here.",
        "",
        "Examples:",
        "  weft run -n 4 examples/Pi.java",
        "  weft run -n 2 -Xmx1g -Dsteps=100 -cp classes Solver input.txt",
        "  weft run -n 8 --timeout 60 --tag-output -jar app.jar");
    Syntax.Parsed line = syntax.parse(arguments);
    if (line.wantsHelp()) {
      return syntax.help();
    }
    JobFlags job = new JobFlags();
    job.add(line);
    return Job.run(job.finish());
  }
}
