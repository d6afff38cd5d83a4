package dev.weft.cli.command;

import com.sun.management.OperatingSystemMXBean;
import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.output.Console;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.setup.Capabilities;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/** {@code weft info}. */
final class InfoCommand implements Command {
  private static final double GIB = 1 << 30;

  @Override
  public String summary() {
    return "Shows the JDK, the machine, the transports and the settings.";
  }

  @Override
  public int run(List<String> arguments) {
    Syntax syntax = new Syntax("weft info", "", summary());
    if (syntax.parseFlags(arguments).wantsHelp()) {
      return syntax.help();
    }
    Settings settings = settings();
    long memoryBytes =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    print("Weft     %s", Installation.version());
    print("JDK      %s in %s", Runtime.version(), Installation.jdk());
    print("System   %s on %s", System.getProperty("os.name"), System.getProperty("os.arch"));
    print("Cores    %d", Runtime.getRuntime().availableProcessors());
    print("Memory   %.1f GiB", memoryBytes / GIB);
    print("%nTransports");
    Capabilities.describe(settings).forEach(line -> print(line.isEmpty() ? "%s" : "  %s", line));
    print("%nSettings (each is a flag, a variable and a system property)");
    for (Setting setting : Setting.values()) {
      print("  %s %s", setting.flag(), settings.text(setting));
      print("      %s", setting.help());
      print(
          "      Takes %s; %s by default. Also %s and %s.",
          setting.accepts(),
          setting.defaultText().isEmpty() ? "none" : setting.defaultText(),
          setting.variable(),
          setting.property());
    }
    return 0;
  }

  private static Settings settings() {
    Settings.misspelt(System.getenv(), new Properties()).forEach(Console::print);
    try {
      return Settings.read(System.getenv(), new Properties());
    } catch (IllegalArgumentException e) {
      throw LaunchException.usage(String.valueOf(e.getMessage()));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
