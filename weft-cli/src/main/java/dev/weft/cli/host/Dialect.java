package dev.weft.cli.host;

import dev.weft.fabric.settings.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What provides package {@code mpi}. A program can have only one. */
public enum Dialect {
  OPENMPI,
  MPJ;

  /** Holds a dialect that the user has named, on its way to whichever host starts the ranks. */
  public static final String VARIABLE = Settings.JOB_PREFIX + "API";

  /** Holds the third argument of an MPJ program, if it is not that of MPJ's multicore device. */
  public static final String DEVICE_VARIABLE = Settings.JOB_PREFIX + "MPJ_DEVICE";

  /** The value of {@code --api}. */
  public static Dialect parse(String text) {
    for (Dialect dialect : values()) {
      if (dialect.word().equals(text)) {
        return dialect;
      }
    }
    throw LaunchException.usage("--api is '" + text + "', but must be openmpi or mpj");
  }

  /** The dialect that the variables of a program ask for. */
  public static Optional<Dialect> namedIn(Map<String, String> variables) {
    return Optional.ofNullable(variables.get(VARIABLE)).map(Dialect::parse);
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Dialect other() {
    return this == MPJ ? OPENMPI : MPJ;
  }
}
