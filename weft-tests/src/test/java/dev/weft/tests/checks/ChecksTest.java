package dev.weft.tests.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.util.stream.Stream;
import mpi.MPI;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each wrong program gets its cause and its lines, and no correct one gets a word. */
@TwoAtATime
class ChecksTest {
  private static final String SHM = "--transport shm";
  private static final String TCP = "--transport tcp";
  private static final String STRICT = "--strict";

  private static final Job DIALECT = Job.ofDialect(2).with(Job.QUICK_START);
  private static final Job NEW_API = Job.ofNewApi(2).with(Job.QUICK_START);

  @TestFactory
  Stream<DynamicNode> theDialect() {
    return inEachMode(DIALECT)
        .map(
            job ->
                Catalogue.run(
                    job,
                    BadArguments.class,
                    Mismatches.class,
                    Omissions.class,
                    CorrectPrograms.class));
  }

  @TestFactory
  Stream<DynamicNode> theNewApi() {
    return inEachMode(NEW_API)
        .map(job -> Catalogue.run(job, NewApiMistakes.class, CorrectNewApi.class));
  }

  @TestFactory
  DynamicNode hotLoops() {
    return Catalogue.run(DIALECT, HotLoops.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {SHM, TCP})
  void finalizeFindsTwoRootsOnTheWorld(String transport) {
    String program = "twoRootsOnTheWorld";
    assertThat(run(DIALECT.with(transport), program).expect(MPI.ERR_NOT_SAME).stderr())
        .containsPattern(
            fill(
                "weft: rank \\d failed: Finalize at {b} finds that the ranks disagreed .*; this rank called bcast at {a} with root \\d; rank \\d called bcast at {a}",
                program));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHM, TCP})
  void closeFindsTwoRootsOnTheWorld(String transport) {
    String program = "twoRootsBeforeClose";

    assertThat(run(NEW_API.with(transport).with(STRICT), program).expect(1).stderr())
        .containsPattern(
            fill(
                "this rank called bcast at {a} with root \\d; rank \\d called bcast at {a}",
                program));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHM, TCP})
  void aRootThatHasLeftIsNamedWithItsLine(String transport) {
    String program = "theRootHasLeft";
    assertThat(run(NEW_API.with(transport), program).expect(1).stderr())
        .contains(
            fill(
                "rank 1: bcast at {b} got 2 ints from rank 0, but has room for 1 int; rank 0 called bcast at {a}",
                program));
  }

  @Test
  void likeRanksGiveOneWarningAndTheProgramGoesOn() {
    String program = "theSameAtEveryRank";
    Result result = run(Job.ofDialect(4).with(Job.QUICK_START).with(TCP), program).expect(0);
    assertThat(result.lines()).hasSize(4).containsOnly("finished");
    assertThat(result.stderr().replaceAll("rank \\d", "rank R").lines())
        .containsExactlyInAnyOrder(
            fill(
                "weft: warning: rank R: recv at {b} expects floats, but got 1 int from rank R with tag 0",
                program),
            fill(
                "weft: warning: rank R: Finalize at {c} finds that iSend at {a} started a request that no wait or test completed",
                program),
            fill(
                "weft: warning: rank R: Finalize at {c} finds a message of 1 int from rank R with tag 5 that was never received",
                program));
  }

  @Test
  void closeComparesWithTheRanksThatHaveLeft() {
    String program = "operatorsThatNeverMeet";
    assertThat(run(Job.ofNewApi(3).with(Job.QUICK_START), program).expect(1).stderr())
        .contains(
            fill(
                "reduce with SUM and root 2 at rank 0; this rank called reduce at {b} with MAX and root 2; rank 0 called reduce at {a}",
                program));
  }

  @Test
  void aReceiveFromARankThatHasLeftNamesWhatThatOneSent() {
    String program = "aWrongTagAndAClose";
    assertThat(run(NEW_API, program).expect(1).stderr())
        .contains(
            fill(
                "recvInt at {a} cannot finish, because rank 0 has closed its session; it has left an unreceived message with tag 7 (1 int)",
                program));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"aCollectiveThatIsLeftToItsFuture", "manyCommunicatorsWithLargeAttributes"})
  void whatTheChecksKeepHarmsNoCorrectProgram(String program) {
    Job job = Job.ofNewApi(4).with(Job.QUICK_START + " -Xmx100m");
    assertThat(run(job, program).expect(0).stderr()).isEmpty();
  }

  @Test
  void aStrictCloseHidesNoException() {
    String program = "anExceptionInFlight";
    assertThat(run(NEW_API.with(STRICT), program).expect(1).stderr())
        .contains("rank 0 threw java.lang.IllegalStateException: the real cause")
        .containsPattern(fill("Suppressed: .* irecv at {a} started a request", program));
  }

  @Test
  void aLineThatWasNotKeptIsNotShownAsExact() {
    String program = "aRootInAHotLoop";
    Result result = run(DIALECT, program).expect(0);
    // The root may happen to have taken a stack in its last call.
    assertThat(result.stdout().strip().replaceFirst(".*room for 1 int; ", ""))
        .isIn(
            fill(
                "rank 0 called it too often to keep its line without --strict, but an earlier one like it was bcast at {a}",
                program),
            fill("rank 0 called bcast at {c}", program));
    assertThat(result.stderr())
        .contains(fill("iSend at {b} started a request that no wait or test completed", program))
        .containsPattern("finds 1\\d,\\d+ requests that no wait or test completed");
  }

  private static Stream<Job> inEachMode(Job job) {
    return Stream.of(SHM, TCP).map(job::with).flatMap(it -> Stream.of(it, it.with(STRICT)));
  }

  private static Result run(Job job, String program) {
    return job.command(Endings.class, program).run();
  }

  private static String fill(String text, String program) {
    return Markers.fill(text, Endings.class, program);
  }
}
