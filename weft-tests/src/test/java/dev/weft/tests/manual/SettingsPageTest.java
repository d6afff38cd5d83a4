package dev.weft.tests.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generates the table of settings from their declarations. */
class SettingsPageTest {
  private static final String END_OF_PROSE = "-->\n";

  @Test
  void theTableIsCurrent() throws IOException {
    Page page = Page.at("docs/settings.md");
    String current =
        page.text().substring(0, page.text().indexOf(END_OF_PROSE) + END_OF_PROSE.length())
            + "\n| Setting | Default | Takes | Meaning |\n|---|---|---|---|\n"
            + Stream.of(Setting.values()).map(SettingsPageTest::row).collect(joining());
    if (Boolean.getBoolean("weft-test.rewrite")) {
      Files.writeString(page.file(), current);
    }
    assertThat(page.file()).as("to update it, add -Dweft-test.rewrite=true").hasContent(current);
  }

  private static String row(Setting setting) {
    return "| `%s` | %s | %s | %s |\n"
        .formatted(
            setting.key(),
            setting.defaultText().isEmpty() ? "none" : "`" + setting.defaultText() + "`",
            setting.accepts().replace(" (bytes, or with K, M, G or T)", ""), // The prose says so.
            setting.help().replace("|", "\\|"));
  }
}
