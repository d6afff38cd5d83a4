package dev.weft.tests.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.Port;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The ranks of these tests. The first argument says what they do. */
public final class Acts {
  private static final int MOST_CHARS = 1024;

  private Acts() {}

  public static void main(String[] arguments) throws Exception {
    String act = arguments[0];
    if (act.equals("absent")
        && System.getenv().entrySet().stream()
            .anyMatch(it -> it.getKey().matches("PMIX?_RANK") && it.getValue().equals("1"))) {
      return;
    }
    try (Session session = Session.open()) {
      switch (act) {
        case "tour" -> tour(session);
        case "sum" ->
            IO.println(
                "sum "
                    + session.world().allReduce(session.world().rank(), Op.SUM)
                    + " of "
                    + session.world().size());
        case "containers" -> share(session.world());
        default -> end(session, act);
      }
    }
  }

  /** Everything that a job which ends well is asked, since starting one costs seconds. */
  private static void tour(Session session) throws Exception {
    Communicator world = session.world();
    share(world);

    meetAtPort(session);
    if (world.rank() == 0) {
      IO.println(refusal(() -> session.self().spawn(Program.of("true"), 0)));
      IO.println(refusal(() -> session.publish("name", "port")));
      IO.println(refusal(Session::open));
      IO.println("child: " + runChild());
    }
    world.barrier();
  }

  /** Says which ranks share memory with this one, once they have, and how it reaches them all. */
  private static void share(Communicator world) throws IOException {
    int[] all = new int[world.size()];
    Arrays.fill(all, world.rank());
    int[] got = new int[world.size()];
    world.allToAll(Data.of(all), Data.of(got));
    assertThat(got).containsExactly(IntStream.range(0, world.size()).toArray());
    try (Communicator host = world.splitByHost();
        Window window = Window.allocateShared(host, Datatype.INT, 1)) {
      window.segment().set(ValueLayout.JAVA_INT, 0, world.rank());
      window.lastFence();
      List<Integer> neighbours =
          IntStream.range(0, host.size())
              .mapToObj(rank -> window.segment(rank).get(ValueLayout.JAVA_INT, 0))
              .toList();
      IO.println(
          "rank "
              + world.rank()
              + " on "
              + Files.readString(Path.of("/proc/sys/kernel/hostname")).strip()
              + " shares with "
              + neighbours
              + " and maps "
              + inboxes()
              + " inboxes");
    }
  }

  /** Its own, and that of each rank that it reaches over shared memory. */
  private static long inboxes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains("/memfd:") && !line.contains("weft-shared"))
        .map(line -> line.split(" +", -1)[4])
        .distinct()
        .count();
  }

  /** The first rank accepts the last. */
  private static void meetAtPort(Session session) {
    Communicator world = session.world();
    int last = world.size() - 1;
    if (world.rank() == 0) {
      try (Port port = session.openPort()) {
        world.send(Data.of(Arrays.copyOf(port.name().toCharArray(), MOST_CHARS)), last, 0);
        int[] rank = {-1};
        session.self().accept(port, 0).recv(Data.of(rank), 0, 0);
        IO.println("the port was visited by rank " + rank[0]);
      }
    } else if (world.rank() == last) {
      char[] name = new char[MOST_CHARS];
      world.recv(Data.of(name), 0, 0);
      session
          .self()
          .connect(new String(name).replace("\0", ""), 0)
          .send(Data.of(new int[] {last}), 0, 0);
    }
  }

  private static String refusal(Runnable call) {
    try {
      call.run();
      return "not refused";
    } catch (MpiException refused) {
      return refused.errorClass() + ": " + refused.getMessage();
    }
  }

  /** The first line of a child process that opens a session, with this rank's variables. */
  private static String runChild() throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "--enable-native-access=ALL-UNNAMED",
                Job.QUICK_START,
                "-cp",
                System.getProperty("java.class.path"),
                Acts.class.getName(),
                "sum")
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    return child.waitFor() + " " + output.lines().findFirst().orElse("");
  }

  /** The last rank does something, while the others wait for a message from anybody. */
  private static void end(Session session, String act) throws InterruptedException {
    Communicator world = session.world();
    if (act.equals("idle")) {
      IO.println("idle");
    }
    if (world.rank() == world.size() - 1) {
      switch (act) {
        case "abort" -> session.abort(7, "the input is empty");
        case "throw" -> throw new IllegalStateException("the matrix is singular");
        case "exit" -> System.exit(0);
        case "die" -> Runtime.getRuntime().halt(9);
        case "idle" -> Thread.sleep(Duration.ofMinutes(5));
        default -> {}
      }
    }
    // This one fails as soon as the exception has closed the last rank's session.
    boolean isHasty = act.equals("throw") && world.rank() == 0;
    world.recv(Data.of(new int[1]), isHasty ? world.size() - 1 : Communicator.ANY_SOURCE, 0);
  }
}
