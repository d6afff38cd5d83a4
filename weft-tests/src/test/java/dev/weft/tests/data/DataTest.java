package dev.weft.tests.data;

import dev.weft.tests.ranks.Job;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The same scenarios through both APIs, in each configuration that takes other paths. */
class DataTest {
  @TestFactory
  Stream<DynamicNode> everyKindOfMemoryInTheNewApi() {
    return inEachConfiguration(Job.ofNewApi(2));
  }

  @TestFactory
  Stream<DynamicNode> everyKindOfMemoryInTheDialect() {
    return inEachConfiguration(Job.ofDialect(2));
  }

  @TestFactory
  Stream<DynamicNode> anyNumberOfRanks() {
    return IntStream.of(1, 2, 3, 5, 8)
        .boxed()
        .flatMap(ranks -> Stream.of(Job.ofNewApi(ranks), Job.ofDialect(ranks)))
        .map(DataTest::runCollectives);
  }

  @TestFactory
  Stream<DynamicNode> severalRanksOnTheSmallestQueues() {
    return Stream.of(Job.ofNewApi(3).with(Job.STARVED), Job.ofDialect(3).with(Job.SCARCE))
        .map(DataTest::runCollectives);
  }

  private static Stream<DynamicNode> inEachConfiguration(Job job) {
    // The first keeps the optimizing compiler, which treats each kind of memory in its own way.
    Job quick = job.with(Job.QUICK_START);
    return Stream.of(
            job, quick.with("--single-copy off"), quick.with(Job.STARVED), quick.with(Job.SCARCE))
        .map(
            each ->
                each.run(
                    Transfers.class,
                    MemoryInCollectives.class,
                    RandomProgram.class,
                    Threads.class));
  }

  private static DynamicNode runCollectives(Job job) {
    return job.with(Job.QUICK_START)
        .run(Collectives.class, Communicators.class, RandomProgram.class);
  }
}
