package dev.weft.tests.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fabric works whatever the JVM says about native access, and from the module path. */
@TwoAtATime
class JvmOptionsTest {
  /** Moves each kind of memory between two endpoints, and says by which way and with what bell. */
  private static final String PROGRAM =
      """
      package app;

      import module dev.weft.fabric;
      import java.lang.foreign.*;
      import java.nio.ByteBuffer;
      import java.util.List;

      class Main {
        void main() {
          try (Endpoint one = Endpoint.open(); Endpoint two = Endpoint.open();
              Doorbell doorbell = two.newDoorbell(); Arena arena = Arena.ofShared()) {
            Peer peer = one.peer(two.address());
            int size = 1 << 20;
            for (MemorySegment data : List.of(arena.allocate(size), Arena.ofAuto().allocate(size),
                MemorySegment.ofArray(new long[size / 8]), MemorySegment.ofBuffer(ByteBuffer.allocateDirect(size)))) {
              MemorySegment copy = arena.allocate(size);
              peer.send(data.fill((byte) 1).asReadOnly(), 1);
              two.receive(copy, Match.tag(1)).await();
              peer.region(two.register(copy).key()).get(0, data.fill((byte) 0)).await();
              IO.print(data.get(ValueLayout.JAVA_BYTE, size - 1));
            }
            IO.println(peer.toString().contains("(shm") ? " shm" : " tcp");
            try {
              IO.println(doorbell.channel().isOpen() && doorbell.descriptor() > 2);
            } catch (FabricException failure) {
              IO.println(failure.reason() + " " + failure.getMessage());
            }
          }
        }
      }
      """;

  @TempDir static Path classes;

  @BeforeAll
  static void compile(@TempDir Path sources) throws IOException {
    Path module =
        Files.writeString(
            sources.resolve("module-info.java"), "module app { requires dev.weft.fabric; }");
    Path main = Files.writeString(sources.resolve("Main.java"), PROGRAM);
    Command.of(PlainJava.tool("javac"), "-p", PlainJava.LIBRARY, "-d", classes, module, main)
        .run()
        .expect(0);
  }

  private static Result run(boolean asModule, List<String> options) {
    String path = PlainJava.LIBRARY + File.pathSeparator + classes;
    List<String> start =
        asModule ? List.of("-p", path, "-m", "app/app.Main") : List.of("-cp", path, "app.Main");
    return PlainJava.command(options, start).run().expect(0);
  }

  private static String flag(boolean asModule) {
    return "--enable-native-access=" + (asModule ? "dev.weft.fabric" : "ALL-UNNAMED");
  }

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void withoutNativeAccessThereIsNioAndANoteFromEachEndpoint(boolean asModule, boolean deny) {
    Result result = run(asModule, deny ? List.of("--illegal-native-access=deny") : List.of());
    String cause = "the JVM has no " + flag(asModule);
    assertThat(result.lines())
        .containsExactly("1111 tcp", "UNAVAILABLE the doorbell has no descriptor: " + cause);
    assertThat(result.stderr().lines())
        .as("the notes of two endpoints")
        .hasSize(2)
        .containsOnly(
            "weft: messages on this host take TCP, which is slower than shared memory, because "
                + cause);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withItThereIsSharedMemoryAndNoNote(boolean asModule) {
    Result result = run(asModule, List.of(flag(asModule), "--illegal-native-access=deny"));
    assertThat(result.lines()).containsExactly("1111 shm", "true");
    assertThat(result.stderr()).isEmpty();
  }
}
