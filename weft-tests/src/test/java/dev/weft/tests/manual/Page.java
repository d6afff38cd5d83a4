package dev.weft.tests.manual;

import static dev.weft.tests.Command.HOME;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual. */
public record Page(Path file, String text) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");

  /** Reads the page at a path that starts from the root of the repository. */
  public static Page at(String path) throws IOException {
    Path file = HOME.resolve(path);
    return new Page(file, Files.readString(file));
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>(List.of(at("README.md")));
    try (Stream<Path> files = Files.list(HOME.resolve("docs"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
        pages.add(at(file.toString()));
      }
    }
    return pages;
  }

  /** The name of the file, without {@code .md}. */
  String name() {
    return file.getFileName().toString().replace(".md", "");
  }

  /** The contents of the fenced blocks in one language. */
  public List<String> blocks(String language) {
    return FENCE
        .matcher(text)
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  /** The text without its fenced blocks. */
  String prose() {
    return FENCE.matcher(text).replaceAll("");
  }

  @Override
  public String toString() {
    return HOME.relativize(file).toString();
  }
}
