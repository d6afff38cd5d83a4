package dev.weft.cli.program;

import dev.weft.cli.host.LaunchException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The words after {@code java}, taken apart as {@code java} would.
 *
 * @param main the class, source file, jar or module to run
 */
record JavaLine(List<Option> options, Kind kind, String main, List<String> arguments) {
  enum Kind {
    CLASS,
    SOURCE,
    JAR,
    MODULE,
    /** Options alone, as in {@code java -version}. */
    NOTHING
  }

  /** An option, with the one or two words that it was written in. */
  record Option(List<String> words) {
    String name() {
      return JavaOptions.name(words.getFirst());
    }

    String value() {
      String last = words.getLast();
      return words.size() == 2 ? last : last.substring(last.indexOf('=') + 1);
    }
  }

  /** Reads {@code @files} relative to the directory, up to the program's own arguments. */
  static JavaLine parse(List<String> line, Path directory) {
    Words words = new Words(line, directory);
    List<Option> options = new ArrayList<>();
    for (Optional<String> next = words.next(); next.isPresent(); next = words.next()) {
      String word = next.get();
      if (!word.startsWith("-")) {
        boolean source =
            word.endsWith(".java") || options.stream().anyMatch(o -> o.name().equals("--source"));
        return new JavaLine(options, source ? Kind.SOURCE : Kind.CLASS, word, words.rest());
      }
      Option option =
          new Option(
              JavaOptions.takesNextWord(word) ? List.of(word, words.valueOf(word)) : List.of(word));
      if (JavaOptions.namesMain(word)) {
        Kind kind = word.equals("-jar") ? Kind.JAR : Kind.MODULE;
        return new JavaLine(options, kind, option.value(), words.rest());
      }
      options.add(option);
    }
    return new JavaLine(options, Kind.NOTHING, "", List.of());
  }

  /** The value of the last option with one of the names, which is the one that counts. */
  Optional<String> last(Set<String> names) {
    return options.reversed().stream()
        .filter(option -> names.contains(option.name()))
        .findFirst()
        .map(Option::value);
  }

  /** The words of a line, with argument files opened as they are reached. */
  private static final class Words {
    private final Deque<String> typed;
    private final Deque<String> fromFile = new ArrayDeque<>();
    private final Path directory;
    private boolean opensFiles = true;

    Words(List<String> line, Path directory) {
      this.typed = new ArrayDeque<>(line);
      this.directory = directory;
    }

    Optional<String> next() {
      while (fromFile.isEmpty() && !typed.isEmpty()) {
        String word = typed.remove();
        opensFiles &= !word.equals("--disable-@files");
        if (!opensFiles || !word.startsWith("@")) {
          return Optional.of(word);
        } else if (word.startsWith("@@")) {
          return Optional.of(word.substring(1));
        }
        fromFile.addAll(ArgumentFile.read(directory.resolve(word.substring(1))));
      }
      return Optional.ofNullable(fromFile.poll());
    }

    String valueOf(String option) {
      return next().orElseThrow(() -> LaunchException.usage(option + " needs a value"));
    }

    List<String> rest() {
      List<String> rest = new ArrayList<>(fromFile);
      rest.addAll(typed);
      return rest;
    }
  }
}
