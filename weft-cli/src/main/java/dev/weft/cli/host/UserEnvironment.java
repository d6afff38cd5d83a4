package dev.weft.cli.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The environment as the user had it. {@code libexec/launch.sh} puts aside the variables that would
 * disturb the launcher's own JVM.
 */
public final class UserEnvironment {
  /** What the JVM makes of bytes that are not text. */
  public static final char UNDECODABLE = 0xFFFD;

  private static final String SAVED = "WEFT_JOB_SAVED_";

  private UserEnvironment() {}

  /** A copy that the caller may change. */
  public static Map<String, String> read() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    restore(environment);
    return environment;
  }

  /** A process that inherits it. Variables that are left alone keep their very bytes. */
  public static ProcessBuilder process(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    restore(builder.environment());
    return builder;
  }

  private static void restore(Map<String, String> environment) {
    for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
      if (variable.getKey().startsWith(SAVED)) {
        environment.remove(variable.getKey());
        String name = variable.getKey().substring(SAVED.length());
        if (variable.getValue().isEmpty()) {
          environment.remove(name);
        } else {
          environment.put(name, variable.getValue());
        }
      }
    }
  }
}
