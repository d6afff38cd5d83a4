package dev.weft.tests.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.TwoAtATime;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The examples in {@code examples/fabric}, run as their comments say. */
@TwoAtATime
class FabricExamplesTest {
  private static Command example(List<String> options, String name, Object... arguments) {
    return PlainJava.command(
        options, "-cp", PlainJava.LIBRARY, "examples/fabric/" + name + ".java", List.of(arguments));
  }

  @Test
  void echoServesClientsAtOnceAndOutlivesOneThatIsKilled() {
    List<String> fast = List.of(PlainJava.NATIVE_ACCESS);
    try (Running server = example(List.of(), "Echo").start()) {
      String port = PlainJava.firstLine(server).replace("listening on port ", "");
      String lines = "hello\n\n" + "long ".repeat(100_000) + "\n" + "again\n".repeat(200);
      try (Running idle = example(fast, "Echo", port).start()) {
        assertThat(example(List.of(), "Echo", port).stdin(lines).run().expect(0).stdout())
            .isEqualTo(lines);
        server.awaitStdout(
            text -> text.lines().filter(it -> it.startsWith("welcome, endpoint ")).count() == 2);
        idle.signal("KILL");
        idle.await().expect(137);
      }
      Result last = example(fast, "Echo", port).stdin(lines).run().expect(0);
      assertThat(last.stdout()).isEqualTo(lines);
      assertThat(last.stderr()).isEmpty();
    }
  }

  @Test
  void counterIsSignedThroughSharedMemoryAndOverTcp() {
    List<String> fast = List.of(PlainJava.NATIVE_ACCESS);
    try (Running host = example(fast, "Counter").start()) {
      String invitation = PlainJava.firstLine(host);
      assertThat(example(fast, "Counter", "Ada").stdin(invitation).run().expect(0).lines())
          .containsExactly("Ada is visitor 1, and reads [Ada]");
      Result plain = example(List.of(), "Counter", "Joseph").stdin(invitation).run().expect(0);
      assertThat(plain.lines()).containsExactly("Joseph is visitor 2, and reads [Ada, Joseph]");
      assertThat(plain.stderr().lines()).singleElement().asString().startsWith("weft: ");
      host.finishInput(new byte[] {'\n'});
      assertThat(host.await().expect(0).stderr()).isEqualTo("2 came: [Ada, Joseph]\n");
    }
  }
}
