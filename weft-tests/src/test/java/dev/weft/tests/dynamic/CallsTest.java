package dev.weft.tests.dynamic;

import dev.weft.tests.ranks.Job;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The calls of both APIs, within the jobs of one launcher. */
class CallsTest {
  @TestFactory
  Stream<DynamicNode> newApi() {
    return Stream.of("shm", "tcp")
        .map(way -> Job.ofNewApi(2).with("--transport " + way).with(Job.QUICK_START))
        .map(job -> job.run(Rounds.class, Spawns.class, Ports.class));
  }

  @TestFactory
  DynamicNode dialect() {
    return Job.ofDialect(2).with(Job.QUICK_START).run(DialectCalls.class);
  }
}
