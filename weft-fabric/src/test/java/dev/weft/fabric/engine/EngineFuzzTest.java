package dev.weft.fabric.engine;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the seeds and past findings. dev/fuzz searches for more. */
class EngineFuzzTest {
  @MethodSource("dev.weft.fabric.engine.RogueTarget#seeds")
  @FuzzTest
  void frames(byte[] input) throws IOException {
    RogueTarget.check(input);
  }
}
