package dev.weft.tests.dynamic;

import java.util.stream.Stream;
import dev.weft.tests.ranks.Job;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The calls of both APIs, within the jobs of one launcher. */
class CallsTest {
  private static final String QUICK = " -XX:TieredStopAtLevel=1";

  @TestFactory
  Stream<DynamicNode> newApi() {
    return Stream.of("shm", "tcp")
        .map(way -> Job.ofNewApi(2).with("--transport " + way + QUICK))
        .map(job -> job.run(Rounds.class, Spawns.class, Ports.class));
  }

  @TestFactory
  DynamicNode dialect() {
    return Job.ofDialect(2).with(QUICK.strip()).run(DialectCalls.class);
  }
}
