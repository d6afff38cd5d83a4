package dev.weft.cli.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The flags that a command was given, under each of their names. */
final class Flags {
  private final Map<String, List<String>> values = new HashMap<>();

  void add(Flag flag, List<String> given) {
    for (String name : flag.names()) {
      values.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(given);
    }
  }

  boolean hasMatchedOption(String name) {
    return values.containsKey(name);
  }

  /** The last value that the flag was given. */
  String matchedOptionValue(String name, String otherwise) {
    return values(name).isEmpty() ? otherwise : values(name).getLast();
  }

  /** Every value that the flag was given, as typed. */
  List<String> values(String name) {
    return values.getOrDefault(name, List.of());
  }
}
