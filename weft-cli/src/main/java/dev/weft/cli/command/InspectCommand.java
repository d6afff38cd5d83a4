package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.valued;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.JobDirectory;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.inspect.Canvass;
import dev.weft.cli.inspect.Finder;
import dev.weft.cli.inspect.Inspection;
import dev.weft.cli.inspect.Roster;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code weft inspect}. */
final class InspectCommand implements Command {
  /** The status of a command that SIGPIPE ends, as when its reader is {@code head}. */
  private static final int READER_GONE = 141;

  @Override
  public String summary() {
    return "Shows what the ranks of a running job are doing.";
  }

  private Syntax syntax() {
    Syntax syntax =
        new Syntax(
            "weft inspect",
            "[FLAGS] [JOB]",
            summary(),
            "JOB is the process id of its launcher. It may be left out if you have only one.");
    syntax.add(flag("--json").description("Print everything as JSON."));
    syntax.add(flag("--dot").description("Print who waits for whom, for Graphviz."));
    syntax.add(
        valued("SECONDS", "--interval")
            .description("How long to watch the counters (default: 0.5)."));
    syntax.add(
        valued("SECONDS", "--wait")
            .description(
                "How long a rank may take to answer (default: 3 to 30, by the job's size)."));
    syntax.footer(
        "Examples:", "  weft inspect", "  weft inspect --dot 4242 | dot -Tsvg >waits.svg");
    return syntax;
  }

  @Override
  public int run(List<String> arguments) {
    List<String> operands = syntax().parse(arguments).program();
    // Flags may follow the job too.
    List<String> others = new ArrayList<>(arguments);
    Optional<Long> pid = operands.stream().findFirst().map(InspectCommand::pid);
    pid.ifPresent(_ -> others.remove(arguments.size() - operands.size()));
    Syntax.Parsed line = syntax().parseFlags(others);
    if (line.wantsHelp()) {
      return syntax().help();
    }
    Flags flags = line.flags();
    if (flags.hasMatchedOption("--json") && flags.hasMatchedOption("--dot")) {
      throw LaunchException.usage("give --json or --dot, and not both");
    }
    Duration interval = duration(flags, "--interval").orElse(Canvass.INTERVAL);
    Optional<Duration> patience = duration(flags, "--wait");
    try {
      Roster job = pid.isPresent() ? jobOf(pid.get()) : onlyJob();
      return print(
          format(Canvass.of(job, interval, patience.orElse(Canvass.patienceFor(job))), flags));
    } catch (NoSuchFileException ended) {
      throw LaunchException.failure("the job has ended");
    } catch (IOException e) {
      throw LaunchException.failure("cannot inspect the job: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LaunchException.failure("interrupted");
    }
  }

  private static long pid(String text) {
    if (!text.matches("[0-9]{1,10}")) {
      throw LaunchException.usage(
          "JOB is '" + text + "', but must be the process id of a launcher");
    }
    return Long.parseLong(text);
  }

  private static Optional<Duration> duration(Flags flags, String name) {
    return JobFlags.value(flags, name)
        .map(text -> Duration.ofMillis(Math.round(1000 * FlagValues.briefSeconds(name, text))));
  }

  private static Roster jobOf(long pid) throws IOException {
    return Finder.withPid(pid)
        .orElseThrow(
            () ->
                LaunchException.failure(
                    "process " + pid + " is not the launcher of a running job of yours"));
  }

  private static Roster onlyJob() throws IOException {
    List<Roster> jobs = Finder.all();
    if (jobs.isEmpty()) {
      throw LaunchException.failure(
          "you have no running job in "
              + JobDirectory.parent()
              + "; for one with another TMPDIR, give the process id of its launcher");
    } else if (jobs.size() > 1) {
      throw LaunchException.usage(
          jobs.stream()
              .map(Roster::describe)
              .collect(
                  Collectors.joining(
                      "\n  ", "you have " + jobs.size() + " jobs; give the pid of one\n  ", "")));
    }
    return jobs.getFirst();
  }

  private static byte[] format(Inspection inspection, Flags flags) {
    if (flags.hasMatchedOption("--json")) {
      return inspection.json().getBytes(UTF_8);
    }
    return flags.hasMatchedOption("--dot")
        ? inspection.dot().getBytes(UTF_8)
        : inspection.text().getBytes(System.out.charset());
  }

  /** Not through System.out, which hides why a write fails. */
  private static int print(byte[] report) {
    try {
      new FileOutputStream(FileDescriptor.out).write(report);
      return 0;
    } catch (IOException e) {
      if ("Broken pipe".equals(e.getMessage())) {
        return READER_GONE;
      }
      throw LaunchException.failure("cannot write the report: " + e.getMessage());
    }
  }
}
