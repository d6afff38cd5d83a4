package dev.weft.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The cluster of {@code dev/hosts}: head, and the hosts ant, bee and cat. */
public final class TestHosts implements AutoCloseable {
  public static final List<String> NAMES = List.of("ant", "bee", "cat");

  private final Path directory;
  private final Running holder;
  private final long head;

  private TestHosts(Path directory, List<String> flags) {
    this.directory = directory;
    holder =
        Command.of(Command.HOME.resolve("dev/hosts"), flags, "sh", "-c", "echo up && exec cat")
            .in(directory)
            .start();
    holder.awaitStdout(text -> text.equals("up\n"));
    head = ProcessHandle.of(holder.pid()).orElseThrow().children().findFirst().orElseThrow().pid();
  }

  /** Hosts that run sshd, and share the repository and this directory. */
  public static TestHosts withSsh(Path directory) {
    return start(directory, List.of());
  }

  /** As {@link #withSsh}, and each host is a node of Slurm with 4 CPUs. */
  public static TestHosts withSlurm(Path directory) {
    return start(directory, List.of("--slurm"));
  }

  private static TestHosts start(Path directory, List<String> flags) {
    Result trial = Command.of(Command.HOME.resolve("dev/hosts"), flags, "true").run();
    require(trial.status() == 0, trial.stderr());
    return new TestHosts(directory, flags);
  }

  /** Skips the test if a command is missing. In CI that fails it. */
  public static void require(String command, String debianPackage) {
    require(
        Command.of("sh", "-c", "command -v \"$0\"", command).run().status() == 0,
        "there is no " + command + ": install " + debianPackage);
  }

  private static void require(boolean isMet, String otherwise) {
    if (System.getenv("CI") != null) {
      assertThat(isMet).as(otherwise).isTrue();
    }
    assumeTrue(isMet, otherwise);
  }

  /** A command on head, in the shared directory. */
  public Command command(Object... words) {
    List<Object> all =
        new ArrayList<>(
            List.of("nsenter", "--target", head, "--net", "--uts", "--ipc", "--mount", "--pid"));
    all.addAll(List.of("env", "-C", directory));
    for (Object word : words) {
      flatten(word, all);
    }
    return Command.of(all.toArray()).env("SLURM_CONF", "/run/weft-hosts/slurm.conf");
  }

  private static void flatten(Object word, List<Object> all) {
    if (word instanceof List<?> list) {
      list.forEach(item -> flatten(item, all));
    } else {
      all.add(word);
    }
  }

  public Command weft(Object... arguments) {
    return command(Command.HOME.resolve("bin/weft"), List.of(arguments));
  }

  /** Sends a signal to a {@link #command}, which is the child of the process that was started. */
  public static void signal(Running command, String name) {
    long pid =
        ProcessHandle.of(command.pid()).orElseThrow().children().findFirst().orElseThrow().pid();
    Command.of("sh", "-c", "kill -s \"$0\" \"$1\"", name, pid).run().expect(0);
  }

  /** Pulls a host's cable. Nobody is told. */
  public void cut(String host) {
    command("ip", "link", "set", "to-" + host, "nomaster").run().expect(0);
  }

  public void mend(String host) {
    command("ip", "link", "set", "to-" + host, "master", "switch").run().expect(0);
    // Addresses that were sought in vain meanwhile would be refused for some seconds more.
    command("sh", "-c", "ip neighbour flush all; ip -all netns exec ip neighbour flush all")
        .run()
        .expect(0);
  }

  /**
   * Waits until no JVM, janitor or ssh client runs anywhere in the cluster, and fails if one stays.
   */
  public void awaitNoStrays() {
    String script =
        """
        strays() { ps -e -o stat=,args= | grep -v -e ^Z -e strays -e 'grep -' | grep -E 'bin/java|libexec/|sleep|ssh |srun '; }
        for _ in $(seq 300); do strays >/dev/null || exit 0; sleep 0.1; done
        strays; exit 1
        """;
    command("sh", "-c", script).run().expect(0);
  }

  @Override
  public void close() {
    holder.close();
  }
}
