package dev.weft.tests.dialect;

import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Job;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The calls of Open MPI's dialect. */
class DialectTest {
  @TestFactory
  DynamicNode calls() {
    return Job.ofDialect(2)
        .run(
            Messages.class,
            Requests.class,
            Buffers.class,
            Environment.class,
            BadInput.class,
            Decorations.class,
            Structs.class,
            Functions.class,
            WholeArrays.class);
  }

  @TestFactory
  DynamicNode groupsAndTopologies() {
    return Job.ofDialect(6)
        .with(Job.QUICK_START)
        .onHosts("0,1,1,0,1,1")
        .run(Groups.class, Topologies.class);
  }

  @TestFactory
  DynamicNode allocation() {
    return Job.ofDialect(2).with(Garbage.COMPILE_FIRST).run(Allocation.class);
  }
}
