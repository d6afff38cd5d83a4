package dev.weft.fabric.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Properties;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void aPropertyWinsOverAVariableAndThatOverTheDefault() {
    Settings settings =
        Settings.read(
            Map.of("WEFT_EAGER_LIMIT", "bad, but overridden", "WEFT_SPIN_MICROS", " 7 "),
            property("weft.eager-limit", "2k"));
    assertThat(settings.number(Setting.EAGER_LIMIT)).isEqualTo(2048);
    assertThat(settings.number(Setting.SPIN_MICROS)).isEqualTo(7);
    assertThat(settings.number(Setting.SHM_SIZE)).isEqualTo(4 << 20);
    assertThat(settings.with(Setting.SINGLE_COPY, "OFF").is(Setting.SINGLE_COPY, "off")).isTrue();
    assertThat(settings.is(Setting.SINGLE_COPY, "on")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "EAGER_LIMIT, '', a size from 0 to 1M",
    "EAGER_LIMIT, K, a size from 0 to 1M",
    "EAGER_LIMIT, -1, a size from 0 to 1M",
    "EAGER_LIMIT, 1025K, a size from 0 to 1M",
    "UNEXPECTED_BUDGET, 16777216T, a size from 0 to 1T",
    "SPIN_MICROS, 1K, a number from 0 to 1000000",
    "SHM_SLOTS, 3, a power of two from 2 to 1048576",
    "SHM_SIZE, 512, a power of two from 1K to 256M",
    "SINGLE_COPY, yes, on or off",
  })
  void aBadValueIsNamedWithItsOriginAndItsLimits(Setting setting, String text, String limits) {
    String complaint = " is '" + text + "', but must be " + limits;
    assertThatThrownBy(() -> Settings.read(Map.of(setting.variable(), text), new Properties()))
        .hasMessageStartingWith(setting.variable() + complaint);
    assertThatThrownBy(() -> Settings.read(Map.of(), property(setting.property(), text)))
        .hasMessageStartingWith(setting.property() + complaint);
  }

  @Property(seed = "4", tries = 200)
  void aNameWithALetterMissingGetsASuggestion(
      @ForAll Setting setting, @ForAll @IntRange(max = 4) int fromTheEnd) {
    String name = setting.variable();
    String typo = new StringBuilder(name).deleteCharAt(name.length() - 1 - fromTheEnd).toString();
    assertThat(Settings.misspelt(Map.of(typo, "1"), new Properties()))
        .containsExactly(typo + " is not a setting, and is ignored; did you mean " + name + "?");
  }

  @Test
  void onlyUnknownNamesOfOursAreNoted() {
    Map<String, String> environment = Map.of("PATH", "", "WEFT_JOB_ID", "", "WEFT_TRANSPORT", "");
    assertThat(Settings.misspelt(environment, property("weft.colour", "red")))
        .containsExactly("weft.colour is not a setting, and is ignored");
  }

  private static Properties property(String key, String value) {
    Properties properties = new Properties();
    properties.setProperty(key, value);
    return properties;
  }
}
