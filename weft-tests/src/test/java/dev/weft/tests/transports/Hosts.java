package dev.weft.tests.transports;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Command;
import dev.weft.tests.Running;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two network namespaces that lead nowhere but to each other.
 *
 * <pre>
 *           near                 far
 *  good     10.1.0.1  ---------  10.1.0.2
 *  six      fd00::1   ---------  fd00::2
 *  hole     10.9.0.1  ---x       10.9.0.2    packets vanish
 *  bridge   172.17.0.1           172.17.0.1  each host's own
 * </pre>
 */
record Hosts(Running near, Running far) implements AutoCloseable {
  private static final List<String> HOLD = List.of("sh", "-c", "echo made && exec cat");

  /** Follows the making of the cables, with the host's number as $0. */
  private static final String CONFIGURE =
      """
      ip link add name hole type veth peer name hole-end
      ip link add name bridge0 type veth peer name bridge-end
      ip address add 10.1.0.$0/24 dev good
      ip address add fd00::$0/64 dev six nodad
      ip address add 10.9.0.$0/24 dev hole
      ip address add 172.17.0.1/16 dev bridge0
      for name in lo good six hole hole-end bridge0 bridge-end; do ip link set dev $name up; done
      ip neighbour add 10.9.0.$((3 - $0)) lladdr 02:00:00:00:00:01 dev hole
      """;

  static void assumeNamespaces() {
    assumeTrue(
        Command.of("unshare", "--map-root-user", "--net", "--mount", "true").run().status() == 0,
        "this user may not make namespaces");
  }

  static Hosts make() {
    assumeNamespaces();
    Running near = hold(List.of("unshare", "--map-root-user", "--net"));
    Hosts hosts =
        new Hosts(
            near,
            hold(Stream.concat(enter(near).stream(), Stream.of("unshare", "--net")).toList()));
    run(
        near,
        "for name in good six; do ip link add name $name type veth peer name $name netns $0; done",
        hosts.far.pid());
    run(near, CONFIGURE, 1);
    run(hosts.far, CONFIGURE, 2);
    for (Running host : List.of(near, hosts.far)) {
      run(host, "while ip -o link show type veth | grep -qv 'state UP'; do sleep 0.05; done", 0);
    }
    return hosts;
  }

  /** The words that run the command behind them on a host. */
  static List<String> enter(Running host) {
    return List.of(
        "nsenter",
        "--target",
        Long.toString(host.pid()),
        "--user",
        "--net",
        "--preserve-credentials");
  }

  private static Running hold(List<String> wrapper) {
    Running holder = Command.of(wrapper, HOLD).start();
    holder.awaitStdout(text -> text.equals("made\n"));
    return holder;
  }

  private static void run(Running host, String script, long argument) {
    Command.of(enter(host), "sh", "-ec", script, argument).run().expect(0);
  }

  @Override
  public void close() {
    far.close();
    near.close();
  }
}
