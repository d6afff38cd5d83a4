package dev.weft.tests.transports;

import dev.weft.tests.ranks.Job;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Scenarios that were written for shared memory, over TCP. */
class TcpScenariosTest {
  private static final String STARVED = "--tcp-buffer 1K --unexpected-budget 0";

  @TestFactory
  DynamicNode everyKindOfMemory() {
    return Job.ofNewApi(2).with("--transport tcp").run(named("data.Transfers"));
  }

  @TestFactory
  Stream<DynamicNode> callsAndThreads() {
    return Stream.of("--transport tcp", "--native off")
        .map(
            flags ->
                run(
                    Job.ofNewApi(2).with(flags),
                    "api.SendModes",
                    "api.Matching",
                    "api.Requests",
                    "data.Threads"));
  }

  @TestFactory
  Stream<DynamicNode> theSmallestBuffersAndNoCredit() {
    return Stream.of(Job.ofNewApi(3).with("--transport tcp"), Job.ofDialect(3).with("--native off"))
        .map(job -> run(job.with(STARVED), "data.Communicators", "data.RandomProgram"));
  }

  private static DynamicNode run(Job job, String... names) {
    return job.with("-XX:TieredStopAtLevel=1").run(named(names));
  }

  /** The classes are private to their packages. */
  private static Class<?>[] named(String... names) {
    return Stream.of(names)
        .map(name -> Class.forName(Job.class.getModule(), "dev.weft.tests." + name))
        .toArray(Class<?>[]::new);
  }
}
