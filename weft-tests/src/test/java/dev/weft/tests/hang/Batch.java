package dev.weft.tests.hang;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs jobs a few at a time, since they spend most of their time waiting, and reports each as a
 * test.
 */
final class Batch {
  private Batch() {}

  static Stream<DynamicTest> of(int atOnce, Map<String, Callable<?>> checks) {
    ExecutorService pool = Executors.newFixedThreadPool(atOnce);
    List<DynamicTest> tests = new ArrayList<>();
    checks.forEach(
        (name, check) -> {
          Future<?> outcome = pool.submit(check);
          tests.add(DynamicTest.dynamicTest(name, () -> await(outcome)));
        });
    pool.shutdown();
    return tests.stream();
  }

  private static void await(Future<?> outcome) throws Throwable {
    try {
      outcome.get(3, TimeUnit.MINUTES);
    } catch (ExecutionException failure) {
      throw failure.getCause();
    }
  }
}
