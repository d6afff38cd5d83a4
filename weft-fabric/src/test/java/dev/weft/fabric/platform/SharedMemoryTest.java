package dev.weft.fabric.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import org.junit.jupiter.api.Test;

class SharedMemoryTest {
  @Test
  void onlyTheRightKeyAndLengthMapIt() throws IOException {
    try (Arena arena = Arena.ofConfined();
        SharedMemory memory = new SharedMemory(8)) {
      byte[] foreign = memory.key();
      foreign[0]++;
      assertThatIOException()
          .isThrownBy(() -> SharedMemory.map(foreign, 8, arena))
          .withMessage("it belongs to another host, container or user");
      assertThatIOException()
          .isThrownBy(() -> SharedMemory.map(memory.key(), 9, arena))
          .withMessage("it is not 9 bytes long");

      SharedMemory.map(memory.key(), 8, arena).set(ValueLayout.JAVA_LONG, 0, 7);
      assertThat(SharedMemory.map(memory.key(), 8, arena).get(ValueLayout.JAVA_LONG, 0))
          .isEqualTo(7);
    }
  }
}
