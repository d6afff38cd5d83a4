package dev.weft.tests.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Result;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each wrong program ends with status 35 and just the report that it declares. */
class CatalogueTest {
  /** Otherwise the programs take the two transports in turn. */
  private static final boolean ON_BOTH = Boolean.getBoolean("weft-test.both-transports");

  @TestFactory
  Stream<DynamicTest> eachGetsItsCauseAndItsLines(@TempDir Path directory) {
    Map<String, Callable<?>> checks = new LinkedHashMap<>();
    for (Method program :
        Programs.with(Says.class, WrongMessages.class, WrongCollectives.class, WrongSessions.class)
            .toList()) {
      List<String> both = List.of("shm", "tcp");
      for (String transport : ON_BOTH ? both : List.of(both.get(checks.size() % 2))) {
        checks.put(
            program.getName() + " on " + transport, () -> check(program, transport, directory));
      }
    }
    return Batch.of(2, checks);
  }

  private static Result check(Method program, String transport, Path directory) throws IOException {
    Result result = Programs.command(program, "--transport " + transport).in(directory).run();
    assertThat(Programs.squeezed(result.stderr()))
        .as(program.getName())
        .isEqualTo(Programs.expected(program));
    return result.expect(35);
  }
}
