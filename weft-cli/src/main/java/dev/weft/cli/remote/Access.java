package dev.weft.cli.remote;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.SearchPath;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.place.HostName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** How the launcher starts a command on another host. */
public sealed interface Access {
  /** What the host runs. Its arguments are those of {@code libexec/agent.sh}. */
  String AGENT =
      "test -r \"$1/libexec/agent.sh\" && exec /bin/sh \"$1/libexec/agent.sh\" \"$@\";"
          + " echo \"weft: there is no Weft in $1\" >&2; exit 1";

  /** The process that runs a command there, with its standard streams. */
  ProcessBuilder process(HostName host, List<String> command, Duration patience);

  /** The variables that a rank there would otherwise lack. */
  Map<String, String> exports();

  /**
   * By ssh.
   *
   * @param custom the user's words in place of ssh and its options, if any
   */
  record Ssh(List<String> custom) implements Access {
    /** These describe a host, a login or a shell, and so keep the value that they have there. */
    private static final Pattern PER_HOST =
        Pattern.compile(
            "HOST|HOSTNAME|HOME|USER|LOGNAME|SHELL|MAIL|TMPDIR|DISPLAY|XAUTHORITY|KRB5CCNAME"
                + "|PWD|OLDPWD|SHLVL|_|(SSH|XDG|DBUS|SLURMD?|WEFT_JOB)_.*");

    @Override
    public ProcessBuilder process(HostName host, List<String> command, Duration patience) {
      // Many hosts cannot prompt for passwords at once. With -x nothing waits for an X client. The
      // last option ends an ssh whose launcher has been killed while its host was cut off.
      List<String> words =
          new ArrayList<>(
              custom.isEmpty()
                  ? List.of(
                      "ssh",
                      "-T",
                      "-x",
                      "-oBatchMode=yes",
                      "-oConnectTimeout=" + patience.toSeconds(),
                      "-oServerAliveInterval=" + patience.toSeconds())
                  : custom);
      words.add(host.login());
      words.add("exec " + String.join(" ", command.stream().map(Ssh::quoted).toList()));
      return detached(
          words, custom.isEmpty() ? "install it (Debian: openssh-client)" : "check --ssh");
    }

    /** The user's login shell reads the line. This means the same to sh, csh and fish. */
    private static String quoted(String word) {
      return "'" + word.replaceAll("['\\\\!]", "'\\\\$0'") + "'";
    }

    @Override
    public Map<String, String> exports() {
      Map<String, String> variables = UserEnvironment.read();
      variables.keySet().removeIf(PER_HOST.asMatchPredicate());
      return variables;
    }
  }

  /** As a step of the Slurm job that the launcher is part of, which gets all of that job's node. */
  record Srun() implements Access {
    private static final Pattern OF_THE_JOB =
        Pattern.compile("SLURM_(NTASKS.*|NPROCS|NNODES|TASKS_PER_NODE|NODELIST|[CG]PUS_PER_TASK)");

    /** With these, srun would change the bytes that pass, or give the step a part of the node. */
    private static final Pattern DISTURBING =
        Pattern.compile(
            "SLURM_(LABELIO|UNBUFFEREDIO|STD(IN|OUT|ERR)MODE|EXACT|TRES_PER_TASK|CPUS_PER_TASK"
                + "|GPUS_PER_TASK|NTASKS_PER_GPU|CPU_BIND.*|DISTRIBUTION|HINT)|SRUN_CPUS_PER_TASK");

    @Override
    public ProcessBuilder process(HostName host, List<String> command, Duration patience) {
      List<String> words = new ArrayList<>(List.of("srun", "--nodelist=" + host));
      words.addAll(List.of("--nodes=1", "--ntasks=1", "--ntasks-per-node=1", "--job-name=weft"));
      words.addAll(List.of("--overlap", "--whole", "--cpu-bind=none", "--mpi=none"));
      words.addAll(List.of("--export=ALL", "--chdir=/"));
      words.addAll(command);
      ProcessBuilder builder = detached(words, "put it on PATH, or give --ssh ssh");
      builder.environment().keySet().removeIf(DISTURBING.asMatchPredicate());
      return builder;
    }

    /** Slurm passes on the environment, but would describe the agent's step of one task. */
    @Override
    public Map<String, String> exports() {
      Map<String, String> variables = UserEnvironment.read();
      variables.keySet().removeIf(OF_THE_JOB.asMatchPredicate().negate());
      return variables;
    }
  }

  /** Ctrl-C must not end the connection before the launcher has ended the ranks through it. */
  private static ProcessBuilder detached(List<String> words, String advice) {
    if (SearchPath.tool(words.getFirst()).isEmpty()) {
      throw LaunchException.failure("cannot find " + words.getFirst() + ": " + advice);
    }
    return UserEnvironment.process(SearchPath.inOwnSession(words));
  }
}
