package dev.weft.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** The programs that are written in the dialect. */
final class Programs {
  static final String PACKAGE = "dev.weft.mpj.programs.";
  static final Path WEFT_JAR = Command.HOME.resolve("weft-mpj/target/weft-mpj.jar");

  private static final Path SOURCES = Command.HOME.resolve("weft-mpj/src/test/java");

  private Programs() {}

  static Path source(String name) {
    return SOURCES.resolve((PACKAGE + name).replace('.', '/') + ".java");
  }

  /** Compiles these classes, and those that they use, and returns the directory. */
  static Path compile(Path library, Path directory, String... names) {
    List<String> words =
        new ArrayList<>(
            List.of("-cp", "" + library, "-sourcepath", "" + SOURCES, "-d", "" + directory));
    for (String name : names) {
      words.add(source(name).toString());
    }
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, said, said, words.toArray(String[]::new));
    assertThat(status).as(said::toString).isZero();
    return directory;
  }
}
