package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.repeated;

import dev.weft.cli.host.Installation;
import dev.weft.cli.job.Job;
import dev.weft.cli.place.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code mpirun} and {@code mpiexec}: {@code weft run} in the words of Open MPI. */
public final class MpirunCommand implements Command {
  /** Other names for the flags of {@code weft run}. */
  private static final Map<String, String> ALIASES =
      Map.of("-c", "-n", "-f", "--hostfile", "-wd", "--wdir");

  /** Flags that ask for what Weft does anyway. */
  private static final List<String> GRANTED =
      List.of("--allow-run-as-root", "--use-hwthread-cpus", "--byslot", "--quiet", "-q");

  private static final List<String> IGNORED =
      List.of(
          "--report-bindings",
          "--display-map",
          "--display-allocation",
          "--nooversubscribe",
          "--timestamp-output",
          "--verbose",
          "-v");

  private static final List<String> IGNORED_WITH_VALUE = List.of("--rank-by", "--prefix");

  /** Flags that it would be wrong to ignore, and what to do instead. */
  private static final Map<String, String> REFUSED =
      Map.of(
          "--stdin", "standard input always goes to rank 0",
          "--output", "use --tag-output, or the shell's redirections",
          "--output-filename", "use --tag-output, and the shell's redirections",
          "--merge-stderr-to-stdout", "use the shell's 2>&1",
          "--bind-to-core", "use --bind-to core",
          "--bind-to-socket", "use --bind-to socket");

  private final String name;

  public MpirunCommand(String name) {
    this.name = name;
  }

  @Override
  public String summary() {
    return "Runs a job with the flags of Open MPI.";
  }

  private Syntax syntax() {
    Syntax syntax =
        new Syntax(name, "[FLAGS] PROGRAM [ARGS] [: [FLAGS] PROGRAM [ARGS]]...", summary());
    JobFlags.declare(syntax, /* showSettings= */ false);
    syntax.add(
        Flag.of(
                "NAME VALUE",
                2,
                /* repeats= */ true,
                "--mca",
                "--gmca",
                "--omca",
                "--prtemca",
                "--pmixmca")
            .hidden(true));
    syntax.add(flag("-V", "--version").hidden(true));
    syntax.add(flag("--bynode").hidden(true));
    REFUSED.forEach(syntax::refuse);
    ALIASES.forEach(syntax::alias);
    GRANTED.forEach(word -> syntax.add(flag(word).hidden(true)));
    IGNORED.forEach(word -> syntax.add(flag(word).hidden(true)));
    IGNORED_WITH_VALUE.forEach(word -> syntax.add(repeated("VALUE", word).hidden(true)));
    syntax.footer(
        "--mca NAME VALUE is mapped to a setting where it has a meaning, and otherwise ignored.",
        "--oversubscribe is always in force. The flags of weft run work too.",
        "",
        "Examples:",
        "  " + name + " -np 4 java Ring",
        "  " + name + " -np 2 --bind-to core --mca btl self,vader java -cp classes PingPong",
        "  " + name + " -np 1 java Master : -np 3 java Worker");
    return syntax;
  }

  @Override
  public int run(List<String> arguments) {
    JobFlags job = new JobFlags();
    Set<String> ignored = new LinkedHashSet<>();
    for (List<String> part : split(arguments)) {
      Syntax syntax = syntax();
      Syntax.Parsed line = syntax.parse(part);
      if (line.wantsHelp()) {
        return syntax.help();
      } else if (line.flags().hasMatchedOption("--version")) {
        System.out.println(name + " (Weft) " + Installation.version());
        return 0;
      }
      translate(line.flags(), job, ignored);
      job.add(line, line.flags().hasMatchedOption("--bynode") ? Mapping.BY_NODE : Mapping.BY_SLOT);
    }
    if (!ignored.isEmpty()) {
      job.note("ignoring what has no meaning in Weft: " + String.join(", ", ignored));
    }
    return Job.run(job.finish());
  }

  private static void translate(Flags flags, JobFlags job, Set<String> ignored) {
    List<String> pairs = JobFlags.values(flags, "--mca");
    for (int i = 0; i < pairs.size(); i += 2) {
      String givenAs = "--mca " + pairs.get(i);
      String value = pairs.get(i + 1);
      if (pairs.get(i).matches("(plm|orte)_(rsh|ssh)_agent")) {
        job.useSsh(value);
        continue;
      }
      McaParameters.meaning(pairs.get(i), value, pairs)
          .ifPresentOrElse(
              meaning -> job.set(meaning.setting(), givenAs, meaning.value()),
              () -> ignored.add(givenAs + " " + value));
    }
    IGNORED.stream().filter(flags::hasMatchedOption).forEach(ignored::add);
    for (String flag : IGNORED_WITH_VALUE) {
      JobFlags.values(flags, flag).forEach(value -> ignored.add(flag + " " + value));
    }
  }

  /** A colon that stands alone starts the next program. */
  private static List<List<String>> split(List<String> arguments) {
    List<List<String>> parts = new ArrayList<>();
    parts.add(new ArrayList<>());
    for (String word : arguments) {
      if (word.equals(":")) {
        parts.add(new ArrayList<>());
      } else {
        parts.getLast().add(word);
      }
    }
    return parts;
  }
}
