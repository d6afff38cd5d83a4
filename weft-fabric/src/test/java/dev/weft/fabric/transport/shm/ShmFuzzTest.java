package dev.weft.fabric.transport.shm;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the seeds and past findings. dev/fuzz searches for more. */
class ShmFuzzTest {
  @MethodSource("dev.weft.fabric.transport.shm.ShmAddressTarget#seeds")
  @FuzzTest
  void address(byte[] input) {
    ShmAddressTarget.check(input);
  }
}
