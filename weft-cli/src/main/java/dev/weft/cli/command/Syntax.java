package dev.weft.cli.command;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.program.JavaOptions;
import dev.weft.fabric.settings.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The flags and help of one command. */
final class Syntax {
  /** A command line, divided. */
  record Parsed(Flags flags, List<String> program) {
    boolean wantsHelp() {
      return flags.hasMatchedOption("--help");
    }
  }

  private final String command;
  private final String synopsis;
  private final List<String> description;
  private final Map<String, Flag> declared = new LinkedHashMap<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> refusals = new HashMap<>();
  private List<String> footer = List.of();

  Syntax(String command, String operands, String... description) {
    this.command = command;
    this.synopsis = (command + " " + operands).strip();
    this.description = List.of(description);
    add(flag("-h", "--help").hidden(true));
  }

  static Flag flag(String... names) {
    return Flag.of("", 0, /* repeats= */ false, names);
  }

  static Flag valued(String label, String... names) {
    return Flag.of(label, 1, /* repeats= */ false, names);
  }

  static Flag repeated(String label, String... names) {
    return Flag.of(label, 1, /* repeats= */ true, names);
  }

  void add(Flag flag) {
    for (String name : flag.names()) {
      if (declared.put(name, flag) != null) {
        throw new IllegalArgumentException(command + " declares " + name + " twice");
      }
    }
  }

  /** Gives a flag another name, which the help does not show. */
  void alias(String alias, String name) {
    aliases.put(alias, name);
  }

  /** Answers a flag that users know from elsewhere with advice, and not with a guess at a typo. */
  void refuse(String flag, String advice) {
    refusals.put(flag, advice);
  }

  void footer(String... lines) {
    footer = List.of(lines);
  }

  /** Prints the help, and returns the exit status for that. */
  int help() {
    Help.print(synopsis, description, new LinkedHashSet<>(declared.values()), footer);
    return 0;
  }

  /** Reads a line that has flags only. */
  Parsed parseFlags(List<String> words) {
    Parsed parsed = parse(words);
    if (!parsed.program().isEmpty()) {
      throw LaunchException.usage(command + " does not take " + parsed.program().getFirst());
    }
    return parsed;
  }

  /** Reads flags, with any JVM options among them, up to the word that names the program. */
  Parsed parse(List<String> words) {
    Flags flags = new Flags();
    List<String> program = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty() && isFlag(rest.getFirst())) {
      String word = rest.remove();
      if (word.equals("--")) {
        break;
      } else if (JavaOptions.isOption(word)) {
        program.add(word);
        program.addAll(take(rest, JavaOptions.takesNextWord(word) ? 1 : 0, word));
      } else {
        boolean joined = word.matches("-n[0-9]+") && declared.containsKey("-n");
        read(joined ? "-n=" + word.substring(2) : word, rest, flags);
      }
    }
    program.addAll(rest);
    return new Parsed(flags, program);
  }

  private static boolean isFlag(String word) {
    return word.startsWith("-") && !JavaOptions.namesMain(word);
  }

  /** Reads a flag, whose first value may follow an equals sign. */
  private void read(String word, Deque<String> rest, Flags into) {
    String[] parts = word.split("=", 2);
    Flag flag = lookUp(parts[0]);
    if (parts.length == 2 && !flag.takesValue()) {
      throw LaunchException.usage(parts[0] + " takes no value");
    } else if (parts.length == 2) {
      rest.addFirst(parts[1]);
    } else {
      flag.implied().ifPresent(rest::addFirst);
    }
    List<String> values = take(rest, flag.implied().isPresent() ? 1 : flag.words(), parts[0]);
    for (String value : values) {
      if (declared.containsKey(value) || value.equals("--")) {
        throw LaunchException.usage(parts[0] + " needs a value, but is followed by " + value);
      }
    }
    into.add(flag, values);
  }

  private static List<String> take(Deque<String> rest, int count, String flag) {
    if (rest.size() < count) {
      throw LaunchException.usage(flag + " needs " + (count == 1 ? "a value" : "two values"));
    }
    List<String> values = new ArrayList<>();
    while (values.size() < count) {
      values.add(rest.remove());
    }
    return values;
  }

  /** One dash does as well as two, as in Open MPI. */
  private Flag lookUp(String name) {
    String bare = name.substring(name.startsWith("--") ? 2 : 1);
    for (String typed : List.of("--" + bare, "-" + bare)) {
      Flag flag = declared.get(aliases.getOrDefault(typed, typed));
      if (flag != null) {
        return flag;
      }
    }
    if (refusals.containsKey("--" + bare)) {
      throw LaunchException.usage(name + " is not supported: " + refusals.get("--" + bare));
    }
    String hint =
        Spelling.nearest(name, new TreeSet<>(declared.keySet()))
            .map(nearest -> "did you mean " + nearest + "?")
            .orElse("see " + command + " --help");
    throw LaunchException.usage(name + " is not a flag of " + command + "; " + hint);
  }
}
