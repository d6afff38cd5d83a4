package dev.weft.cli.program;

import dev.weft.cli.host.LaunchException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code @files} of {@code java} and {@code javac}, which may hide a class path. */
final class ArgumentFile {
  private static final String SPACE = " \t\f\r\n";

  private final String text;
  private int at;

  private ArgumentFile(String text) {
    this.text = text;
  }

  static List<String> read(Path file) {
    try {
      Charset charset = Charset.forName(System.getProperty("native.encoding"));
      return split(new String(Files.readAllBytes(file), charset));
    } catch (IOException e) {
      throw LaunchException.usage("cannot read the argument file " + file);
    }
  }

  static List<String> split(String text) {
    ArgumentFile file = new ArgumentFile(text);
    List<String> words = new ArrayList<>();
    for (file.skipSpace(); file.at < text.length(); file.skipSpace()) {
      if (file.sees("#")) {
        file.skipLine();
      } else {
        words.add(file.word());
      }
    }
    return words;
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    while (at < text.length() && !sees(SPACE)) {
      char next = text.charAt(at++);
      if (next == '"' || next == '\'') {
        quoted(next, word);
      } else {
        word.append(next);
      }
    }
    return word.toString();
  }

  /** The end of a line closes a quotation, unless a backslash joins the next line to it. */
  private void quoted(char quote, StringBuilder word) {
    while (at < text.length() && !sees("\r\n")) {
      char next = text.charAt(at++);
      if (next == quote) {
        return;
      } else if (next != '\\') {
        word.append(next);
      } else if (sees("\r\n")) {
        skipSpace();
      } else if (at < text.length()) {
        char escaped = text.charAt(at++);
        int index = "nrtf".indexOf(escaped);
        word.append(index < 0 ? escaped : "\n\r\t\f".charAt(index));
      }
    }
  }

  private void skipSpace() {
    while (sees(SPACE)) {
      at++;
    }
  }

  private void skipLine() {
    while (at < text.length() && !sees("\r\n")) {
      at++;
    }
  }

  private boolean sees(String characters) {
    return at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
  }
}
