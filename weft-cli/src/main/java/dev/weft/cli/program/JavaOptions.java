package dev.weft.cli.program;

import java.util.List;
import java.util.Properties;
import java.util.Set;

/** What the launcher knows of the options of {@code java}. */
public final class JavaOptions {
  static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  static final Set<String> MODULE_PATH = Set.of("-p", "--module-path");
  private static final Set<String> MAIN = Set.of("-jar", "-m", "--module");

  private static final Set<String> OTHERS_WITH_VALUE =
      Set.of(
          "--add-exports",
          "--add-modules",
          "--add-opens",
          "--add-reads",
          "--enable-native-access",
          "--limit-modules",
          "--patch-module",
          "--source",
          "--upgrade-module-path");

  private static final Set<String> OTHERS =
      Set.of(
          "-ea",
          "-da",
          "-esa",
          "-dsa",
          "-server",
          "-showversion",
          "--enable-preview",
          "--finalization",
          "--illegal-native-access",
          "--sun-misc-unsafe-memory-access");

  private static final List<String> PREFIXES =
      List.of(
          "-D",
          "-X",
          "@",
          "-ea:",
          "-da:",
          "-enableassertions",
          "-disableassertions",
          "-enablesystemassertions",
          "-disablesystemassertions",
          "-agentlib:",
          "-agentpath:",
          "-javaagent:",
          "-verbose:");

  private JavaOptions() {}

  public static boolean isOption(String word) {
    return takesNextWord(name(word))
        || OTHERS.contains(name(word))
        || PREFIXES.stream().anyMatch(word::startsWith);
  }

  public static boolean takesNextWord(String word) {
    return CLASS_PATH.contains(word)
        || MODULE_PATH.contains(word)
        || MAIN.contains(word)
        || OTHERS_WITH_VALUE.contains(word);
  }

  /** Whether this option names what to run, so that the program's own arguments follow it. */
  public static boolean namesMain(String word) {
    return MAIN.contains(name(word));
  }

  /** The system properties that the words of a Java program set, with or without "java" first. */
  public static Properties properties(List<String> words) {
    Properties properties = new Properties();
    int at = !words.isEmpty() && words.getFirst().matches("(.*/)?java") ? 1 : 0;
    while (at < words.size() && isOption(words.get(at)) && !namesMain(words.get(at))) {
      String word = words.get(at);
      if (word.startsWith("-D") && word.contains("=")) {
        properties.setProperty(
            word.substring(2, word.indexOf('=')), word.substring(word.indexOf('=') + 1));
      }
      at += takesNextWord(word) ? 2 : 1;
    }
    return properties;
  }

  /** The word, less the value of a long option. */
  static String name(String word) {
    int equals = word.indexOf('=');
    return word.startsWith("--") && equals > 0 ? word.substring(0, equals) : word;
  }
}
