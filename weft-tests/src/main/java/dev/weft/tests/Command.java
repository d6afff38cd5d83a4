package dev.weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A command to run. By default it runs in the repository's root, with empty input, for 60 s. */
public final class Command {
  /** The root of the repository. */
  public static final Path HOME = Path.of(System.getProperty("weft-test.home"));

  private final ProcessBuilder builder;
  private byte[] input = new byte[0];
  private Duration timeout = Duration.ofSeconds(60);

  private Command(List<String> words) {
    builder = new ProcessBuilder(words).directory(HOME.toFile());
    builder.environment().keySet().removeIf(Command::wouldDisturb);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("WEFT_JOB_NO_BUILD", "1");
    builder.environment().put("XDG_CACHE_HOME", AotCaches.OfWeft.DIRECTORY.toString());
  }

  private static boolean wouldDisturb(String variable) {
    return variable.matches("WEFT_.*|OMPI_.*|CLASSPATH|JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS");
  }

  /** Any command. Each word is a string, a path or a number, or a list of them. */
  public static Command of(Object... words) {
    List<String> flat = new ArrayList<>();
    for (Object word : words) {
      if (word instanceof List<?> list) {
        list.forEach(item -> flat.add(item.toString()));
      } else {
        flat.add(word.toString());
      }
    }
    return new Command(flat);
  }

  /** One of the commands in {@code bin}. */
  public static Command bin(String name, Object... arguments) {
    Command command = of(arguments);
    command.builder.command().addFirst(HOME.resolve("bin").resolve(name).toString());
    return command;
  }

  public static Command weft(Object... arguments) {
    return bin("weft", arguments);
  }

  public static Command mpirun(Object... arguments) {
    return bin("mpirun", arguments);
  }

  public Command in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command unset(String name) {
    builder.environment().remove(name);
    return this;
  }

  public Command stdin(byte[] bytes) {
    input = bytes.clone();
    return this;
  }

  public Command stdin(String text) {
    return stdin(text.getBytes(UTF_8));
  }

  /** How long the command may take before it is killed and the test fails. */
  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Runs the command to its end. */
  public Result run() {
    try (Running running = start()) {
      running.finishInput(input);
      return running.await();
    }
  }

  /** Starts the command with its input left open, for a test that acts while it runs. */
  public Running start() {
    try {
      return new Running(String.join(" ", builder.command()), builder.start(), timeout);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
