package dev.weft.cli.command;

import java.util.Collection;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Lays out a command's help. Only this uses picocli, whose class files are too old for the JDK's
 * cache: to parse with it took half of the launcher's time.
 */
final class Help {
  private Help() {}

  static void print(
      String synopsis, List<String> description, Collection<Flag> flags, List<String> footer) {
    CommandSpec spec = CommandSpec.create().interpolateVariables(false);
    spec.usageMessage()
        .customSynopsis(synopsis)
        .description(description.toArray(String[]::new))
        .optionListHeading("%n")
        .sortOptions(false)
        .longOptionsMaxWidth(28)
        .width(100);
    if (!footer.isEmpty()) {
      spec.usageMessage().footerHeading("%n").footer(footer.toArray(String[]::new));
    }
    flags.forEach(flag -> spec.addOption(option(flag)));
    new CommandLine(spec).setSeparator(" ").usage(System.out);
  }

  private static OptionSpec option(Flag flag) {
    OptionSpec.Builder option =
        OptionSpec.builder(flag.names().toArray(String[]::new))
            .description(flag.description())
            .hidden(flag.hidden())
            .arity(flag.implied().isPresent() ? "0..1" : Integer.toString(flag.words()));
    if (!flag.takesValue()) {
      return option.type(boolean.class).build();
    }
    Class<?> type = flag.repeats() ? String[].class : String.class;
    return option.type(type).paramLabel(flag.label()).build();
  }
}
