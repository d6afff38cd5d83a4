package dev.weft.fabric.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The value of every setting. A property wins over a variable, and that over the default. */
public final class Settings {
  static final String VARIABLE_PREFIX = "WEFT_";
  static final String PROPERTY_PREFIX = "weft.";

  /** Variables with which the launcher describes the job to a rank. They are not settings. */
  public static final String JOB_PREFIX = VARIABLE_PREFIX + "JOB_";

  private final Map<Setting, String> texts;

  private Settings(Map<Setting, String> texts) {
    this.texts = texts;
  }

  public static Settings defaults() {
    return read(Map.of(), new Properties());
  }

  /**
   * Reads the settings of a process.
   *
   * @throws IllegalArgumentException if a value is bad
   */
  public static Settings read(Map<String, String> environment, Properties properties) {
    Map<Setting, String> texts = new EnumMap<>(Setting.class);
    for (Setting setting : Setting.values()) {
      String text = properties.getProperty(setting.property());
      String givenAs = text == null ? setting.variable() : setting.property();
      if (text == null) {
        text = environment.getOrDefault(setting.variable(), setting.defaultText());
      }
      setting.check(givenAs, text);
      texts.put(setting, text.strip());
    }
    return new Settings(texts);
  }

  /** A note for each variable or property that looks like a setting and is none. */
  public static List<String> misspelt(Map<String, String> environment, Properties properties) {
    List<String> variables = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    for (Setting setting : Setting.values()) {
      variables.add(setting.variable());
      keys.add(setting.property());
    }
    List<String> notes = strangers(environment.keySet(), VARIABLE_PREFIX, variables);
    notes.addAll(strangers(properties.stringPropertyNames(), PROPERTY_PREFIX, keys));
    return notes;
  }

  private static List<String> strangers(
      Collection<String> given, String prefix, List<String> known) {
    List<String> notes = new ArrayList<>();
    for (String name : new TreeSet<>(given)) {
      if (name.startsWith(prefix) && !name.startsWith(JOB_PREFIX) && !known.contains(name)) {
        notes.add(name + " is not a setting, and is ignored" + hint(name, known));
      }
    }
    return notes;
  }

  private static String hint(String name, Collection<String> known) {
    return Spelling.nearest(name, known).map(n -> "; did you mean " + n + "?").orElse("");
  }

  /** These settings, but for one. */
  public Settings with(Setting setting, String text) {
    setting.check(setting.key(), text);
    Map<Setting, String> changed = new EnumMap<>(texts);
    changed.put(setting, text.strip());
    return new Settings(changed);
  }

  /** These settings, but for some that are named by their keys. */
  public Settings with(Map<String, String> changes) {
    Map<String, Setting> known =
        Stream.of(Setting.values()).collect(Collectors.toMap(Setting::key, it -> it));
    Settings changed = this;
    for (Map.Entry<String, String> change : changes.entrySet()) {
      Setting setting = known.get(change.getKey());
      if (setting == null) {
        throw new IllegalArgumentException(
            change.getKey() + " is not a setting" + hint(change.getKey(), known.keySet()));
      }
      changed = changed.with(setting, change.getValue());
    }
    return changed;
  }

  /** The value as it was written. */
  public String text(Setting setting) {
    return texts.getOrDefault(setting, setting.defaultText());
  }

  public long number(Setting setting) {
    return setting.parse(text(setting));
  }

  /** Whether a setting that is a choice has this word as its value. */
  public boolean is(Setting setting, String word) {
    return text(setting).toLowerCase(Locale.ROOT).equals(word);
  }
}
