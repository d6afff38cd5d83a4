package dev.weft.cli.command;

import java.util.List;
import java.util.Optional;

/**
 * The declaration of a flag.
 *
 * @param label what the help calls its value
 * @param words how many words follow it
 * @param implied the value that it has unless it is given one after an equals sign
 * @param repeats whether the help says that it may be given many times
 */
record Flag(
    List<String> names,
    String label,
    int words,
    Optional<String> implied,
    boolean repeats,
    String description,
    boolean hidden) {
  static Flag of(String label, int words, boolean repeats, String... names) {
    return new Flag(List.of(names), label, words, Optional.empty(), repeats, "", false);
  }

  Flag description(String text) {
    return new Flag(names, label, words, implied, repeats, text, hidden);
  }

  Flag hidden(boolean fromHelp) {
    return new Flag(names, label, words, implied, repeats, description, fromHelp);
  }

  Flag implying(String value) {
    return new Flag(names, label, 0, Optional.of(value), repeats, description, hidden);
  }

  boolean takesValue() {
    return words > 0 || implied.isPresent();
  }
}
