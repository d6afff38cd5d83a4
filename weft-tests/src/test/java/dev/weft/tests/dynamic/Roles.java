package dev.weft.tests.dynamic;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Port;
import dev.weft.mpi.Program;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Programs of the new API. The first argument names the method to run. */
record Roles(Session session, List<String> arguments) {

  /** The words that follow {@code java}, for a JVM that starts quickly. */
  static List<String> words(Class<?> main, List<String> arguments) {
    return Texts.concat(
        List.of(
            Job.QUICK_START,
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()),
        arguments);
  }

  static Program program(String... arguments) {
    return Program.of("java", words(Roles.class, List.of(arguments)).toArray(String[]::new));
  }

  public static void main(String[] args) throws Throwable {
    try (Session session = Session.open()) {
      Roles roles = new Roles(session, List.of(args).subList(1, args.length));
      Roles.class.getDeclaredMethod(args[0]).invoke(roles);
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
  }

  private Intercommunicator parent() {
    return session.parent().orElseThrow();
  }

  /** What every rank of a merged communicator does, to show that each reaches each. */
  static void greetAll(Communicator all) {
    int[] sent = IntStream.range(0, all.size()).map(to -> 100 * all.rank() + to).toArray();
    int[] got = new int[all.size()];
    for (int step = 0; step < all.size(); step++) {
      int to = (all.rank() + step) % all.size();
      int from = (all.rank() + all.size() - step) % all.size();
      int[] cell = new int[1];
      Request receive = all.irecv(Data.of(cell), from, 0);
      all.send(Data.of(new int[] {sent[to]}), to, 0);
      receive.await();
      got[from] = cell[0];
    }
    int[] wanted = IntStream.range(0, all.size()).map(from -> 100 * from + all.rank()).toArray();
    if (!Arrays.equals(got, wanted) || all.splitByHost().size() != all.size()) {
      throw new AssertionError("got " + Arrays.toString(got));
    }
  }

  // Children.

  void report() {
    List<String> facts =
        List.of(
            session.world().rank() + " of " + session.world().size(),
            "program " + session.programIndex(),
            parent().remoteSize() + " parents",
            System.getProperty("user.dir"),
            String.valueOf(System.getenv("COLOUR")),
            String.valueOf(System.getenv("WEFT_TRANSPORT")),
            session.lookUp("parents").orElse("none"));
    Texts.send(parent(), 0, Texts.concat(facts, arguments));
    greetAll(parent().merge(true));
    parent().disconnect();
  }

  /** Meets the other child only through the parents. */
  void firstCousin() {
    Communicator ours = parent().merge(true);
    greetAll(ours.bridge(0, null, 0, 0).merge(false));
  }

  void secondCousin() {
    greetAll(session.world().bridge(0, parent().merge(true), 0, 5).merge(true));
  }

  void disconnect() {
    parent().disconnect();
  }

  void leave() {
    Texts.send(parent(), 0, List.of(System.getenv("WEFT_JOB_NUMBER")));
  }

  void talk() throws IOException {
    IO.println("child read " + System.in.read());
  }

  void exitWith7() {
    session.close();
    System.exit(7);
  }

  void abort() {
    session.abort(42, "enough");
  }

  void misuse() {
    parent().send(Data.of(new int[1]), 9, 0);
  }

  void die() {
    Runtime.getRuntime().halt(137);
  }

  void stay() {
    IO.println(ProcessHandle.current().pid());
    Texts.receive(parent(), 0);
  }

  // Parents.

  void spawnAndGo() {
    session.world().spawn(program(arguments.getFirst()), 0);
  }

  /** A receive from any source can learn nothing from a link, so the launcher must act. */
  void spawnAndWait() {
    Texts.receive(session.world().spawn(program(arguments.getFirst()), 0), Communicator.ANY_SOURCE);
  }

  void spawnNoMpi() {
    session.world().spawn(Program.of("sh", "-c", "echo $$; exec sleep 600"), 0);
  }

  void refusedWithoutALauncher() {
    session.publish("name", "port");
    IO.println(session.lookUp("name").orElseThrow() + " " + session.parent());
    session.unpublish("name", "port");
    List<Runnable> calls =
        List.of(
            () -> session.world().spawn(program("talk"), 0),
            session::openPort,
            () -> session.world().connect("port:any", 0));
    calls.forEach(call -> IO.println(refusal(call)));
  }

  // Jobs of different launchers.

  void serve() {
    Port port = session.world().rank() == 1 ? session.openPort() : null;
    if (port != null) {
      session.publish("server", port.name());
      IO.println(port.name() + " " + System.getenv("WEFT_JOB_SECRET"));
    }
    Intercommunicator client = session.world().accept(port, 1);
    greetAll(client.merge(false));
    Texts.receive(client, 0);
    if (port != null) {
      Texts.send(client, 0, List.of("bye"));
    }
  }

  void visit() {
    IO.println(session.lookUp("server"));
    Intercommunicator server = session.world().connect(arguments.getFirst(), 0);
    greetAll(server.merge(true));
    Texts.send(server, 0, List.of());
    Texts.send(server, 1, List.of());
    IO.println(Texts.receive(server, 1));
    IO.println(refusal(() -> Texts.receive(server, 1)));
    IO.println(refusal(() -> session.world().connect(arguments.getFirst(), 0)));
  }

  void serveAnySource() {
    Port port = session.openPort();
    IO.println(port.name());
    Texts.receive(session.world().accept(port, 0), Communicator.ANY_SOURCE);
  }

  void connectAndDie() {
    session.world().connect(arguments.getFirst(), 0);
    die();
  }

  void connect() {
    IO.println(refusal(() -> session.world().connect(arguments.getFirst(), 0)));
  }

  private static String refusal(Runnable call) {
    try {
      call.run();
      return "no error";
    } catch (MpiException error) {
      return error.errorClass() + " " + error.getMessage().replaceFirst(" at \\S+", "");
    }
  }
}
