package dev.weft.tests.dynamic;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Spawning in the new API. For two ranks. */
record Spawns(Session session) {
  private Communicator world() {
    return session.world();
  }

  @Scenario
  void twoProgramsGetWhatTheyWereGiven() throws IOException {
    assertThat(session.parent()).isEmpty();
    assertThat(session.programIndex()).isZero();
    String[] awkward = Texts.concat(List.of("report"), Texts.AWKWARD).toArray(String[]::new);
    List<Program> programs =
        List.of(
            Program.ofMain(Roles.class, awkward).in(Path.of("docs")).env("COLOUR", "$red 'or' not"),
            Roles.program("report").ranks(2));
    if (world().rank() == 1) {
      session.publish("parents", "here");
    }
    Intercommunicator children = world().spawn(world().rank() == 1 ? programs : null, 1);
    assertThat(List.of(children.size(), children.remoteSize())).containsExactly(2, 3);
    if (world().rank() == 0) {
      String here = Path.of("").toRealPath().toString();
      String transport = System.getenv("WEFT_TRANSPORT");
      assertThat(Texts.receive(children, 0))
          .isEqualTo(
              Texts.concat(
                  List.of(
                      "0 of 3",
                      "program 0",
                      "2 parents",
                      here + "/docs",
                      "$red 'or' not",
                      transport,
                      "here"),
                  Texts.AWKWARD));
      for (int rank = 1; rank < 3; rank++) {
        assertThat(Texts.receive(children, rank))
            .containsExactly(
                rank + " of 3", "program 1", "2 parents", here, "null", transport, "here");
      }
    }
    Roles.greetAll(children.merge(false));
    children.disconnect();
    assertThatThrownBy(children::barrier).hasMessageContaining("has been closed");
  }

  /** Rank 1 and the first child know nothing of the second, nor it of them, until the bridge. */
  @Scenario
  void jobsThatMetThroughAThirdReachEachOther() {
    Communicator ours = world().spawn(Roles.program("firstCousin"), 0).merge(false);
    Communicator peers =
        world().rank() == 0
            ? session.self().spawn(Roles.program("secondCousin"), 0).merge(false)
            : null;
    Communicator all = ours.bridge(0, peers, 1, 5).merge(false);
    assertThat(all.size()).isEqualTo(4);
    Roles.greetAll(all);
  }

  @Scenario
  void errorsNameTheOtherJob() {
    if (world().rank() == 0) {
      Intercommunicator child = session.self().spawn(Roles.program("leave"), 0);
      String name = "rank 0 of job " + Texts.receive(child, 0).getFirst();
      String why = " cannot finish, because " + name + " has closed its session";
      assertRefused(ErrorClass.PEER, "recv" + why, () -> Texts.receive(child, 0));
      assertRefused(
          ErrorClass.PEER,
          "await finds that its collective" + why,
          () -> child.async().barrier().await());
      assertRefused(ErrorClass.PEER, "disconnect" + why, () -> child.disconnect());
    }
  }

  @Scenario
  void whatCannotStartIsAnErrorAtEveryRank() {
    assertCannotStart("cannot find the command 'no such'", Program.of("no such"));
    assertCannotStart("there is no directory /no/such", Program.of("true").in(Path.of("/no/such")));
    assertCannotStart(
        "4,095 more would pass the limit of 4,096 at a time", Program.of("true").ranks(4095));
    assertThat(failure(Program.of("true", "x".repeat(70_000))))
        .hasMessageMatching(".* takes 70,\\d+ bytes, but the limit is 65,536");
    assertThat(failure(Program.of("true")))
        .hasMessageMatching(".*: rank 0 of job \\d+ exited with status 0 before its session .*");
  }

  @Scenario
  void oneThatEndsEarlyTakesItsSiblingsWithIt() {
    String mark = "600." + ProcessHandle.current().pid();
    Program sibling = Program.of("sleep", mark);
    assertThat(failure(sibling, Program.of("sh", "-c", "exit 3")))
        .hasMessageMatching(".*: rank 1 of job \\d+ exited with status 3 before its session .*");
    assertThat(ProcessHandle.current().parent().orElseThrow().children())
        .noneMatch(process -> process.info().commandLine().orElse("").endsWith(mark));
  }

  @Scenario
  void aSpawnThatWaitsHoldsUpNoOtherThread() throws IOException {
    Path pipe = Files.createTempDirectory("weft-spawn").resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().onExit().join().exitValue())
        .isZero();
    Communicator own = session.self().dup();
    CompletableFuture<Intercommunicator> slow =
        CompletableFuture.supplyAsync(
            () -> own.spawn(Program.of("cat", pipe.toString()), 0), Thread::startVirtualThread);
    // This opens once the child has, and ends the child when it closes.
    try (var _ = Files.newOutputStream(pipe)) {
      assertThat(session.lookUp("nobody")).isEmpty();
      assertThat(failure(Program.of("false"))).hasMessageContaining("exited with status 1");
      assertThat(slow).isNotDone();
    } finally {
      Files.delete(pipe);
      Files.delete(pipe.getParent());
    }
    assertThatThrownBy(slow::join).hasMessageContaining("exited with status 0");
  }

  @Scenario
  void badArgumentsAreAnErrorAtEveryRank() {
    Map.of(
            "needs at least one program, but was given none", List.<Program>of(),
            "needs a program, but was given null", Collections.<Program>singletonList(null),
            "needs at least 1 rank for each program, but was given 0",
                List.of(Program.of("true").ranks(0)),
            "needs a command, but was given an empty one", List.of(Program.of("")),
            "was given text with a NUL character, which no process can receive",
                List.of(Program.of("true", "\0")),
            "was given the variable 'A=B', but a name has only letters, digits and _",
                List.of(Program.of("true").env("A=B", "")))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            bad ->
                assertRefused(
                    ErrorClass.ARGUMENT,
                    "spawn " + bad.getKey(),
                    () -> world().spawn(bad.getValue(), 1)));
    assertRefused(
        ErrorClass.ROOT,
        "spawn was given root 2, but world has ranks 0 to 1",
        () -> world().spawn(Program.of("true"), 2));
    assertRefused(
        ErrorClass.COMMUNICATOR,
        "disconnect cannot disconnect world, which lives as long as the session",
        () -> world().disconnect());
  }

  private void assertCannotStart(String why, Program program) {
    assertRefused(
        ErrorClass.SPAWN, "spawn cannot start its ranks: " + why, () -> world().spawn(program, 0));
  }

  private MpiException failure(Program... programs) {
    MpiException error =
        catchThrowableOfType(MpiException.class, () -> world().spawn(List.of(programs), 0));
    assertThat(error.errorClass()).isEqualTo(ErrorClass.SPAWN);
    return error;
  }
}
