package dev.weft.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.junit.OnRanks;
import dev.weft.mpi.Communicator;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.TwoAtATime;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each job has the timeout of its {@link Command}, or of {@link OnRanks}. */
@TwoAtATime
class ObjectsTest {
  private static Job job(int ranks, String flags) {
    return Job.ofNewApi(ranks).with(flags + " " + Job.QUICK_START);
  }

  private static Result check(String flags, String mishap) {
    return Command.weft(
            "check",
            List.of(flags.split(" ")),
            Job.QUICK_START,
            "-cp",
            Job.CLASS_PATH,
            Mishaps.class.getName(),
            mishap)
        .run();
  }

  @TestFactory
  DynamicNode onSharedMemory() {
    return job(4, "--strict").run(ObjectScenarios.class, PoolScenarios.class, PoolThreads.class);
  }

  @TestFactory
  DynamicNode onTcpWithoutCredit() {
    return job(3, "--transport tcp --survive " + Job.STARVED)
        .run(ObjectScenarios.class, PoolScenarios.class, PoolThreads.class);
  }

  @OnRanks(value = 3, schedules = 6)
  void underManySchedules(Communicator world) throws Throwable {
    for (Object scenarios : List.of(new ObjectScenarios(world), new PoolScenarios(world))) {
      List<Method> methods =
          Stream.of(scenarios.getClass().getDeclaredMethods())
              .filter(method -> method.isAnnotationPresent(Scenario.class))
              .sorted(Comparator.comparing(Method::getName))
              .toList();
      assertThat(methods).isNotEmpty();
      for (Method method : methods) {
        try {
          method.invoke(scenarios);
        } catch (InvocationTargetException failure) {
          throw failure.getCause();
        }
        world.barrier();
      }
    }
  }

  @Test
  void limitsAndFiltersRefuseWithTheirNames() {
    job(2, Limits.FLAGS).command(Limits.class).run().expect(0);
  }

  @Test
  void theTaskOfAKilledWorkerRunsAgainButNotForEver() {
    Result result = job(6, "--survive").command(Mishaps.class, "kills").run().expect(0);
    assertThat(result.lines()).containsExactly("done");
    assertThat(result.stderr()).contains("rank 1 was killed by SIGKILL");
  }

  @Test
  void noResultIsLostWheneverAWorkerDies() {
    assertThat(check("-n 3 --kill 1-2 --schedules 60 --budget 40", "maps").expect(0).stderr())
        .contains("60 schedules");
  }

  @Test
  void aDeathEndsAJobThatDoesNotSurvive() {
    assertThat(job(2, "--strict").command(Mishaps.class, "crash").run().expect(9).stderr())
        .contains("rank 1 exited with status 9");
  }

  @Test
  void workersDoNotWaitForADeadManager() {
    assertThat(check("-n 2 --survive --schedules 1", "managerDies").expect(1).stderr())
        .containsPattern("serve at Mishaps.java:\\d+ cannot finish, because rank 0 has died");
  }

  @Test
  void aTaskThatCanNeverEndIsADeadlock() {
    assertThat(job(3, "--strict").command(Mishaps.class, "deadlock").run().expect(35).stderr())
        .containsPattern(
            "rank 0 +Mishaps.java:\\d+ +get on 'task pool of world', waiting for rank 1")
        .containsPattern("rank 1 +Mishaps.java:\\d+ +recv from rank 0, tag 7, on world")
        .containsPattern(
            "rank 2 +Mishaps.java:\\d+ +serve on 'task pool of world', waiting for rank 0");
  }

  @Test
  void aFailureThatNoCallHasThrownIsToldAtTheEnd() {
    job(2, "--strict").command(Mishaps.class, "polls", "1").run().expect(0);
    assertThat(
            job(2, "--transport shm").command(Mishaps.class, "polls", "x").run().expect(0).stderr())
        .containsPattern("execute at Mishaps.java:\\d+ used a task pool that was never closed")
        .contains("a task on rank 1 threw java.lang.NumberFormatException");
  }

  @Test
  void closingTheSessionEndsAnIdlePoolButNotABusyOneQuietly() {
    check("-n 2 --schedules 5", "forgets").expect(0);
    assertThat(check("-n 2 --schedules 1", "abandons").expect(1).stderr())
        .contains("because rank 0 has closed its session");
  }
}
