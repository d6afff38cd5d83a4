package dev.weft.tests.fabric;

import dev.weft.tests.Command;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts a JVM with no launcher. Its endpoints keep to loopback. */
final class PlainJava {
  static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
  static final String LIBRARY = Command.weft("classpath").run().expect(0).stdout().strip();

  private PlainJava() {}

  static Command command(Object... arguments) {
    Command command =
        Command.of(Stream.concat(Stream.of(tool("java")), Stream.of(arguments)).toArray());
    return command.env("WEFT_TCP_INCLUDE", "lo");
  }

  /** Runs a class of these tests. */
  static Command program(List<String> options, Class<?> main, Object... arguments) {
    return command(
        options,
        "-cp",
        LIBRARY + File.pathSeparator + Job.CLASS_PATH,
        main.getName(),
        List.of(arguments));
  }

  static Path tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  static String firstLine(Running running) {
    return running.awaitStdout(text -> text.contains("\n")).lines().findFirst().orElseThrow();
  }
}
