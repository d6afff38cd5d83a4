package dev.weft.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class SinkTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Sink sink = new Sink(out, _ -> {});

  private Sink.Writer writer(String tag) {
    return sink.new Writer(tag.getBytes(UTF_8));
  }

  private static void write(Sink.Writer writer, String text) throws InterruptedException {
    writer.write(text.getBytes(UTF_8), text.length());
  }

  @Test
  void tagsEachLineOnceHoweverItIsCut() throws InterruptedException {
    Sink.Writer writer = writer("0:");
    write(writer, "a\n\nb");
    write(writer, "c\nd\n");
    assertThat(out.toString(UTF_8)).isEqualTo("0:a\n0:\n0:bc\n0:d\n");
  }

  @Test
  void anUnansweredPromptDoesNotSilenceTheOthersForEver() throws InterruptedException {
    Sink.Writer prompter = writer("0:");
    write(prompter, "name? ");
    write(writer("1:"), "hello\n");
    write(prompter, "thanks\n");
    assertThat(out.toString(UTF_8)).isEqualTo("0:name? \n1:hello\n0:thanks\n");
  }
}
