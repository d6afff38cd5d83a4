package dev.weft.junit.process;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a rank's JVM must have from its start to be like the test's. It gets the other properties
 * once it runs.
 */
final class JvmOptions {
  /** A JVM finds values for these by itself, but a build tool may have changed them since. */
  private static final List<String> PRESET =
      List.of(
          "java.io.tmpdir",
          "java.library.path",
          "file.encoding",
          "user.home",
          "user.name",
          "user.language",
          "user.country",
          "user.script",
          "user.variant",
          "user.timezone");

  /** A rank has its own of these, and two JVMs cannot listen on one port. */
  private static final String OWN =
      "java\\.(class\\.path|home)|std(out|err)\\.encoding|com\\.sun\\.management\\..*";

  private static final String ACCESS = "--enable-preview|--add-(opens|exports|modules)=.*";

  private JvmOptions() {}

  /** The text of an argument file, since a class path can be longer than a command line. */
  static String file(String classPath) {
    List<String> options = new ArrayList<>(List.of("-cp", classPath));
    Set<String> names = new LinkedHashSet<>(PRESET);
    for (String given : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (given.startsWith("-D")) {
        names.add(given.substring(2).split("=", 2)[0]);
      } else if (given.matches(ACCESS)) {
        options.add(given);
      }
    }
    for (String name : names) {
      String value = name.isEmpty() || name.matches(OWN) ? null : System.getProperty(name);
      if (value != null) {
        options.add("-D" + name + "=" + value);
      }
    }
    return options.stream().map(JvmOptions::quoted).collect(Collectors.joining("\n"));
  }

  private static String quoted(String option) {
    return '"'
        + option
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + '"';
  }
}
