package dev.weft.cli.host;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Optional;

/** The JDK's ahead-of-time caches of this installation, as {@code libexec/cache.sh} found them. */
public final class Caches {
  /** A directory, or "due" if they are to be made, or nothing. */
  private static final String STATE = System.getProperty("weft-cli.caches", "");

  private Caches() {}

  /** Where they are, if they are sound. */
  public static Optional<Path> directory() {
    return STATE.startsWith("/") ? Optional.of(Path.of(STATE)) : Optional.empty();
  }

  /**
   * Has them made in the background if they are missing, stale or damaged. This is for the end of a
   * command, when it takes no core from a job. It holds none of the user's pipes open.
   */
  public static void renewIfDue() {
    if (!STATE.equals("due")) {
      return;
    }
    // In a session of its own it would be scheduled as a group, and being nice would do nothing.
    String script = Installation.script("rehearse.sh").toString();
    ProcessBuilder builder =
        new ProcessBuilder("nice", "-n", "19", "/bin/sh", script, "--if-idle")
            .directory(new File("/"))
            .redirectInput(new File("/dev/null"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.environment().put("JAVA_HOME", Installation.jdk().toString());
    builder.environment().put("WEFT_JOB_NO_BUILD", "1");
    try {
      builder.start();
    } catch (IOException refused) {
      // Commands only start more slowly.
    }
  }
}
