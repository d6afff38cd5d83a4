package dev.weft.cli.command;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.program.JavaOptions;
import dev.weft.fabric.settings.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * The flags and help of one command. They are declared through picocli's model, which starts faster
 * than its annotations. Picocli sees the launcher's own flags only, never the program's words.
 */
final class Syntax {
  /** A command line, divided. */
  record Parsed(ParseResult flags, List<String> program) {
    boolean wantsHelp() {
      return flags.isUsageHelpRequested();
    }
  }

  private final CommandSpec spec = CommandSpec.create();
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> refusals = new HashMap<>();

  Syntax(String name, String operands, String... description) {
    spec.name(name);
    spec.usageMessage()
        .customSynopsis((name + " " + operands).strip())
        .description(description)
        .optionListHeading("%n")
        .sortOptions(false)
        .longOptionsMaxWidth(28)
        .width(100);
    spec.parser()
        .expandAtFiles(false)
        .trimQuotes(false)
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true);
    spec.interpolateVariables(false);
    add(flag("-h", "--help").usageHelp(true).hidden(true));
  }

  static OptionSpec.Builder flag(String... names) {
    return OptionSpec.builder(names).type(boolean.class).arity("0");
  }

  static OptionSpec.Builder valued(String label, String... names) {
    return OptionSpec.builder(names).type(String.class).arity("1").paramLabel(label);
  }

  static OptionSpec.Builder repeated(String label, String... names) {
    return valued(label, names).type(List.class).auxiliaryTypes(String.class);
  }

  void add(OptionSpec.Builder option) {
    spec.addOption(option.build());
  }

  /** Gives a flag another name, which the help does not show. */
  void alias(String alias, String declared) {
    aliases.put(alias, declared);
  }

  /** Answers a flag that users know from elsewhere with advice, and not with a guess at a typo. */
  void refuse(String flag, String advice) {
    refusals.put(flag, advice);
  }

  void footer(String... lines) {
    spec.usageMessage().footerHeading("%n").footer(lines);
  }

  /** Prints the help, and returns the exit status for that. */
  int help() {
    new CommandLine(spec).setSeparator(" ").usage(System.out);
    return 0;
  }

  /** Reads a line that has flags only. */
  Parsed parseFlags(List<String> words) {
    Parsed parsed = parse(words);
    if (!parsed.program().isEmpty()) {
      throw LaunchException.usage(spec.name() + " does not take " + parsed.program().getFirst());
    }
    return parsed;
  }

  /** Reads flags, with any JVM options among them, up to the word that names the program. */
  Parsed parse(List<String> words) {
    List<String> flags = new ArrayList<>();
    List<String> program = new ArrayList<>();
    int at = 0;
    while (at < words.size() && isFlag(words.get(at))) {
      String word = words.get(at++);
      if (word.equals("--")) {
        break;
      }
      boolean forJava = JavaOptions.isOption(word);
      List<String> into = forJava ? program : flags;
      into.add(forJava ? word : spelling(word));
      int values = forJava ? (JavaOptions.takesNextWord(word) ? 1 : 0) : valuesOf(into.getLast());
      if (at + values > words.size()) {
        throw LaunchException.usage(word + " needs " + (values == 1 ? "a value" : "two values"));
      }
      into.addAll(words.subList(at, at + values));
      at += values;
    }
    program.addAll(words.subList(at, words.size()));
    try {
      return new Parsed(new CommandLine(spec).parseArgs(flags.toArray(String[]::new)), program);
    } catch (ParameterException e) {
      throw LaunchException.usage(String.valueOf(e.getMessage()));
    }
  }

  private static boolean isFlag(String word) {
    return word.startsWith("-") && !JavaOptions.namesMain(word);
  }

  /** The flag as it is declared. One dash does as well as two, as in Open MPI. */
  private String spelling(String word) {
    String name = word.split("=", 2)[0];
    String bare = name.substring(name.startsWith("--") ? 2 : 1);
    for (String typed : List.of("--" + bare, "-" + bare)) {
      String declared = aliases.getOrDefault(typed, typed);
      if (spec.optionsMap().containsKey(declared)) {
        return declared + word.substring(name.length());
      }
    }
    if (refusals.containsKey("--" + bare)) {
      throw LaunchException.usage(name + " is not supported: " + refusals.get("--" + bare));
    }
    if (word.matches("-n[0-9]+") && spec.optionsMap().containsKey("-n")) {
      return "-n=" + word.substring(2);
    }
    String hint =
        Spelling.nearest(name, new TreeSet<>(spec.optionsMap().keySet()))
            .map(nearest -> "did you mean " + nearest + "?")
            .orElse("see " + spec.name() + " --help");
    throw LaunchException.usage(name + " is not a flag of " + spec.name() + "; " + hint);
  }

  /** How many words follow the flag. None do if it has its value after an equals sign. */
  private int valuesOf(String flag) {
    OptionSpec option = spec.optionsMap().get(flag);
    return option == null ? 0 : option.arity().min();
  }
}
