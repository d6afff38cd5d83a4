package dev.weft.cli.command;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.job.JobSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Reads the values of the launcher's flags. Each refusal names the flag, value and limit. */
final class FlagValues {
  private FlagValues() {}

  static int ranks(String givenAs, String text) {
    return count(givenAs, text, JobSpec.MAX_RANKS);
  }

  static int count(String givenAs, String text, int most) {
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > most) {
      throw bad(givenAs, text, "a number from 1 to " + most);
    }
    return count;
  }

  static double briefSeconds(String givenAs, String text) {
    if (!text.matches("[0-9]{1,2}(\\.[0-9]{1,3})?")) {
      throw bad(givenAs, text, "a number of seconds below 100, such as 2 or 0.5");
    }
    return Double.parseDouble(text);
  }

  /** Zero means no timeout, as in Open MPI. */
  static Optional<Duration> timeout(String text) {
    if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,3})?")) {
      throw bad("--timeout", text, "a number of seconds from 0 to 999999999, such as 90 or 0.5");
    }
    long millis = Math.round(Double.parseDouble(text) * 1000);
    return millis == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
  }

  /** Open MPI's qualifiers, as in {@code core:overload-allowed}, permit what Weft always does. */
  static Binding binding(String text) {
    String word = text.split(":", 2)[0].toLowerCase(Locale.ROOT).replace("package", "socket");
    for (Binding binding : Binding.values()) {
      if (binding.word().equals(word)) {
        return binding;
      }
    }
    throw bad("--bind-to", text, "none, hwthread, core, socket or numa");
  }

  /** Counts the slots in a list such as {@code localhost:2,localhost}. */
  static int localSlots(String hosts) {
    int slots = 0;
    for (String host : hosts.split(",", -1)) {
      String[] parts = host.split(":", 2);
      if (!isThisMachine(parts[0])) {
        throw LaunchException.usage(
            "--host names '" + parts[0] + "', but a job runs on this machine only (localhost)");
      }
      slots += parts.length == 1 ? 1 : ranks("the slot count of --host", parts[1]);
    }
    return slots;
  }

  private static boolean isThisMachine(String host) {
    if (host.equalsIgnoreCase("localhost") || host.equals("127.0.0.1")) {
      return true;
    }
    try {
      // Not InetAddress, which would ask a name server.
      String name = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
      return host.equalsIgnoreCase(name) || host.equalsIgnoreCase(name.split("\\.", 2)[0]);
    } catch (IOException unknown) {
      return false;
    }
  }

  private static LaunchException bad(String givenAs, String text, String wanted) {
    return LaunchException.usage(givenAs + " is '" + text + "', but must be " + wanted);
  }
}
