package dev.weft.tests.manual;

import static dev.weft.tests.Command.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A source file made from a page: a block that is a whole program, or else the page's frame, in
 * which each line {@code // include: TEXT} stands for the one fragment that holds that text. With
 * {@code // enter: TEXT} the fragment's last brace is left for the frame to close.
 */
record Listing(String className, String source) {
  private static final Path FRAMES = HOME.resolve("weft-tests/src/test/resources/manual");
  private static final Pattern INCLUDE = Pattern.compile("// (include|enter): (.*)");
  private static final Pattern NAME =
      Pattern.compile("(?m)\\A// (\\w+)\\.java|^(?:public )?(?:final )?class (\\w+)");

  static List<Listing> of(Page page) throws IOException {
    List<Listing> listings = new ArrayList<>();
    List<String> fragments = new ArrayList<>();
    for (String block : page.blocks("java")) {
      if (block.contains("void main(")) {
        listings.add(named(block));
      } else {
        fragments.add(block);
      }
    }
    if (!fragments.isEmpty()) {
      Path frame = FRAMES.resolve(page.name() + ".frame");
      assertThat(frame).as("the frame for the fragments of %s", page).exists();
      listings.add(new Listing("Frame", fill(Files.readString(frame), fragments)));
    }
    return listings;
  }

  private static Listing named(String source) {
    Matcher name = NAME.matcher(source);
    return new Listing(name.find() ? name.group(name.group(1) == null ? 2 : 1) : "Main", source);
  }

  private static String fill(String frame, List<String> fragments) {
    List<String> unused = new ArrayList<>(fragments);
    String source =
        INCLUDE
            .matcher(frame)
            .replaceAll(
                line -> {
                  List<String> found =
                      fragments.stream().filter(it -> it.contains(line.group(2))).toList();
                  assertThat(found).as("fragments with %s", line.group(2)).hasSize(1);
                  unused.removeAll(found);
                  String text = found.getFirst();
                  boolean whole = line.group(1).equals("include");
                  return Matcher.quoteReplacement(
                      whole ? text : text.substring(0, text.lastIndexOf('}')));
                });
    assertThat(unused).as("fragments that the frame leaves out").isEmpty();
    return source;
  }

  Path writeIn(Path directory) throws IOException {
    return Files.writeString(directory.resolve(className + ".java"), source);
  }
}
