package dev.weft.tests.api;

import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Job;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The calls of the new API. */
class NewApiTest {
  @TestFactory
  Stream<DynamicNode> calls() {
    return Stream.of(Job.ofNewApi(2), Job.ofNewApi(2).with(Job.SCARCE).with(Job.QUICK_START))
        .map(
            job ->
                job.run(
                    SendModes.class,
                    Matching.class,
                    Requests.class,
                    Persistence.class,
                    Views.class,
                    BadArguments.class,
                    BadMemory.class,
                    BadMessages.class));
  }

  @TestFactory
  Stream<DynamicNode> freedSend() {
    return Stream.of("on", "off")
        .map(it -> Job.ofNewApi(2).with("--single-copy " + it).run(FreedSend.class));
  }

  @TestFactory
  DynamicNode scalars() {
    return Job.ofNewApi(3).run(Scalars.class);
  }

  @TestFactory
  DynamicNode idling() {
    return Job.ofNewApi(4).run(Idling.class);
  }

  @TestFactory
  DynamicNode allocation() {
    return Job.ofNewApi(2).with(Garbage.COMPILE_FIRST).run(Allocation.class);
  }

  @TestFactory
  DynamicNode typesAndArrangements() {
    return Job.ofNewApi(6)
        .with(Job.QUICK_START)
        .onHosts("0,1,1,0,1,1")
        .run(Types.class, Arrangements.class);
  }

  @TestFactory
  Stream<DynamicNode> largeMessagesStream() {
    return Stream.of("shm", "tcp")
        .map(
            transport ->
                Job.ofNewApi(2)
                    .with("--transport " + transport + " -Xmx64m -XX:MaxDirectMemorySize=3g")
                    .run(LargeMessages.class));
  }
}
