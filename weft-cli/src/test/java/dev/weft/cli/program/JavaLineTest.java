package dev.weft.cli.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaLineTest {
  @TempDir Path directory;

  private JavaLine parse(String... words) {
    return JavaLine.parse(List.of(words), directory);
  }

  @Test
  void theLastClassPathBeforeTheMainClassCounts() {
    JavaLine line = parse("-cp", "a", "--class-path=b=c", "-p", "mods", "Main", "-cp", "d", "@e");
    assertThat(line.last(JavaOptions.CLASS_PATH)).contains("b=c");
    assertThat(line.main()).isEqualTo("Main");
    assertThat(line.arguments()).containsExactly("-cp", "d", "@e");
  }

  @Test
  void tellsTheKindsOfProgramApart() {
    assertThat(parse("-jar", "a.java").kind()).isEqualTo(JavaLine.Kind.JAR);
    assertThat(parse("--module=m/C").main()).isEqualTo("m/C");
    assertThat(parse("--source", "25", "script").kind()).isEqualTo(JavaLine.Kind.SOURCE);
    assertThat(parse("-version").kind()).isEqualTo(JavaLine.Kind.NOTHING);
  }

  @Test
  void anArgumentFileMayHoldTheMainClassAndArguments() throws IOException {
    Files.writeString(directory.resolve("f"), "-cp 'a b' Main one");
    JavaLine line = parse("@f", "@f");
    assertThat(line.last(JavaOptions.CLASS_PATH)).contains("a b");
    assertThat(line.arguments()).containsExactly("one", "@f");
  }

  @Test
  void argumentFilesHaveQuotesEscapesCommentsAndContinuations() {
    String text = "a\\b # note\r\n-D\"x y\"=z '' \"t\\t\\\\\" \"one\\\n   two\" \"open\nlast";
    assertThat(ArgumentFile.split(text))
        .containsExactly("a\\b", "-Dx y=z", "", "t\t\\", "onetwo", "open", "last");
  }
}
