package dev.weft.tests.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Running;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sender that would run 1 GiB ahead grows its receiver by the budget, and little more. */
class SlowReceiverTest {
  private static final long MIB = 1 << 20;
  private static final long BUDGET = 16 * MIB;

  @ParameterizedTest
  @CsvSource({
    "shm, 1024, awaited",
    "tcp, 1024, awaited",
    "shm, 2048, unawaited",
    "tcp, 2048, unawaited",
    "shm, 16777216, unawaited",
    "tcp, 16777216, unawaited"
  })
  void theReceiverStaysSmallAndLosesNothing(String transport, long size, String manner) {
    List<String> options =
        List.of(
            PlainJava.NATIVE_ACCESS,
            "-XX:+UseSerialGC",
            "-Xmn8m",
            "-Dweft.transport=" + transport,
            "-Dweft.unexpected-budget=" + BUDGET);
    Map<String, Long> figures;
    try (Running receiver = PlainJava.program(options, Flood.class).start()) {
      PlainJava.program(options, Flood.class, size, manner)
          .stdin(PlainJava.firstLine(receiver))
          .run()
          .expect(0);
      figures =
          receiver.await().expect(0).lines().stream()
              .skip(1)
              .map(line -> line.split("="))
              .collect(Collectors.toMap(pair -> pair[0], pair -> Long.valueOf(pair[1])));
    }
    long messages = figures.get("messages");
    boolean awaited = manner.equals("awaited");
    assertThat(messages * size)
        .isBetween(awaited ? BUDGET / 4 : 1024 * MIB, awaited ? BUDGET : 1024 * MIB);

    assertThat(figures.get("held")).as("heap and direct memory").isLessThan(BUDGET + 4 * MIB);
    assertThat(figures.get("resident"))
        .as("with the JVM's own growth")
        .isLessThan(BUDGET + 64 * MIB);
    assertThat(figures).containsEntry("intact", messages);
  }
}
