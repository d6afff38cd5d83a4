package dev.weft.tests.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Random programs deadlock when the model says so, and where. Each job runs those that do not, up
 * to and including the first that does.
 */
class ModelTest {
  private static final int JOBS = Integer.getInteger("weft-test.hang-jobs", 10);

  @TestFactory
  Stream<DynamicTest> aJobEndsWhereTheModelSays() {
    Map<String, Callable<?>> checks = new LinkedHashMap<>();
    long seed = Long.getLong("weft-test.seed", 1);
    for (int job = 0; job < JOBS; job++, seed++) {
      int ranks = 2 + job % 3;
      String transport = job % 2 == 0 ? "shm" : "tcp";
      long first = seed;
      while (!Script.random(seed, ranks).deadlocks()) {
        seed++;
      }
      long last = seed;
      checks.put(
          "seeds %d to %d, %d ranks, %s".formatted(first, last, ranks, transport),
          () -> check(first, last, ranks, transport));
    }
    return Batch.of(2, checks);
  }

  private static Result check(long first, long last, int ranks, String transport) {
    Result result =
        Job.ofDialect(ranks)
            .with(Job.QUICK_START + " --transport " + transport)
            .command(ScriptRunner.class, first, last)
            .run()
            .expect(35);
    int[] ends = Script.random(last, ranks).ends();
    // A rank outside the knot may still have been on its way.
    Matcher title =
        Pattern.compile("weft: deadlock: ranks? ([-,\\d]+) can never continue")
            .matcher(result.stderr());
    assertThat(title.find()).as(result.stderr()).isTrue();
    for (String range : title.group(1).split(",", -1)) {
      int[] bounds = Stream.of(range.split("-", -1)).mapToInt(Integer::parseInt).toArray();
      for (int rank = bounds[0]; rank <= bounds[bounds.length - 1]; rank++) {
        String prefix = rank + " ";
        assertThat(result.lines().stream().filter(line -> line.startsWith(prefix)).toList())
            .as(result.stderr())
            .endsWith(prefix + last + " " + ends[rank]);
      }
    }
    return result;
  }
}
