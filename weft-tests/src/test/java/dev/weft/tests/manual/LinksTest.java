package dev.weft.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The links within the repository. Those to the web are not followed. */
class LinksTest {
  private static final Pattern LINK = Pattern.compile("\\]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @Test
  void eachLeadsToAFileOrAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Page page : Page.all()) {
      for (String link : links(page)) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(links(Page.at("README.md")))
        .containsAll(Page.all().stream().skip(1).map(Page::toString).toList());
  }

  private static List<String> links(Page page) {
    return LINK.matcher(page.prose()).results().map(link -> link.group(1)).toList();
  }

  private static List<String> anchors(Path file) throws IOException {
    return HEADING
        .matcher(Page.at(file.toString()).prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(words -> words.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
