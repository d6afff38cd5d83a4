package dev.weft.cli.command;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.OtherLauncher;
import dev.weft.cli.job.Job;
import dev.weft.cli.place.Mapping;
import dev.weft.cli.program.Exec;
import dev.weft.cli.program.Preparer;
import dev.weft.cli.program.Program;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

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
        "  weft run --host ant:4,bee:4 --timeout 60 --tag-output -jar app.jar");
    Syntax.Parsed line = syntax.parse(arguments);
    if (line.wantsHelp()) {
      return syntax.help();
    }
    JobFlags job = new JobFlags();
    job.add(line, Mapping.BY_SLOT);
    if (OtherLauncher.hasStartedThis(System.getenv())) {
      if (!HostFlags.sayWhere(line.flags())) {
        throw becomeRank(line.flags(), job.finish().parts().getFirst().program());
      } else if (OtherLauncher.size(System.getenv()) > 1) {
        job.note(
            "each task of the other launcher starts a job of its own; for one job, leave out -n and the hosts");
      }
    }
    return Job.run(job.finish());
  }

  /** As in {@code srun weft run App.java}, where the other launcher has made the job. */
  private static LaunchException becomeRank(Flags flags, Program program) {
    for (String flag : List.of("--bind-to", "--tag-output", "--timeout")) {
      if (flags.hasMatchedOption(flag)) {
        return LaunchException.usage(
            flag
                + " has no effect on ranks that another launcher starts; use that launcher's flag");
      }
    }
    int neighbours = OtherLauncher.ranksOnHost(System.getenv());
    return Exec.become(
        new Preparer(Optional.empty(), neighbours, Writer.nullWriter())
            .prepare(program)
            .asRank(OtherLauncher.rank(System.getenv()), OtherLauncher.size(System.getenv())));
  }
}
