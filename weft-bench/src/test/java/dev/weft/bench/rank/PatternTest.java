package dev.weft.bench.rank;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class PatternTest {
  @Test
  void aStaleBatchAnotherSenderOrOneWrongByteIsNoticed() {
    ByteBuffer buffer = ByteBuffer.allocate(1000);
    Pattern.fill(buffer, 2, 0);
    Pattern.verify(buffer, 2, 0);

    assertThatIllegalStateException().isThrownBy(() -> Pattern.verify(buffer, 3, 0));
    assertThatIllegalStateException().isThrownBy(() -> Pattern.verify(buffer, 2, 1));
    buffer.put(999, (byte) (buffer.get(999) + 1));
    assertThatIllegalStateException()
        .isThrownBy(() -> Pattern.verify(buffer, 2, 0))
        .withMessageContaining("byte 999");
  }
}
