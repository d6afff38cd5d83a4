package dev.weft.mpi.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WireTest {
  private static final Statement STATEMENT =
      new Sketch(1, 3, 0, Envelope.ANY).lane(0, 1, 2, true).build();

  @Test
  void aStatementComesBackWhole() {
    assertThat(Wire.decode(Wire.encode(STATEMENT), Statement.class)).isEqualTo(STATEMENT);
  }

  @Test
  void anotherVersionIsNamed() {
    byte[] bytes = Wire.encode(STATEMENT);
    bytes[0] = 99;
    assertThatThrownBy(() -> Wire.decode(bytes, Statement.class))
        .hasMessageContaining("version 99");
  }

  @Property(seed = "1", tries = 300)
  void whatIsCutShortIsRefused(@ForAll @IntRange(min = 1, max = 10_000) int cut) {
    byte[] bytes = Wire.encode(STATEMENT);
    assertThatThrownBy(() -> Wire.decode(Arrays.copyOf(bytes, cut % bytes.length), Statement.class))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
