package dev.weft.tests.model;

import dev.weft.tests.ranks.Job;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The random scenarios in each configuration that takes other paths. */
class ModelTest {
  /** Nine ranks are cut into two groups in every way, which gives each size from 1 to 9. */
  @TestFactory
  Stream<DynamicNode> collectives() {
    return Stream.of(
            Job.ofNewApi(9),
            Job.ofDialect(9),
            Job.ofNewApi(7).with("--transport tcp").onHosts("0,1,0,2,1,0,0"),
            Job.ofDialect(5).onHosts("0,0,0,1,1"),
            Job.ofNewApi(3).with(Job.STARVED),
            Job.ofDialect(3).with(Job.SCARCE))
        .map(job -> job.with(Job.QUICK_START).run(RandomCollectives.class));
  }

  @TestFactory
  Stream<DynamicNode> datatypes() {
    return Stream.of(
            Job.ofNewApi(2),
            Job.ofDialect(2),
            Job.ofNewApi(1),
            Job.ofNewApi(2).with("--transport tcp"),
            Job.ofDialect(2).with(Job.STARVED))
        .map(job -> job.with(Job.QUICK_START).run(RandomDatatypes.class));
  }
}
