package dev.weft.cli.program;

import dev.weft.cli.host.Dialect;
import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.SearchPath;
import dev.weft.cli.host.UserEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the programs of one job ready to execute, or says why one cannot be. */
public final class Preparer {
  private static final int OLDEST_JAVA = 25;

  private final Optional<Path> scratch;
  private final int ranksOnHost;
  private final Writer messages;
  private int prepared;

  /**
   * Makes a preparer.
   *
   * @param scratch a directory that lasts as long as the job; without one the JVM compiles a source
   *     file itself
   * @param ranksOnHost how many JVMs share this machine's memory
   * @param messages for what the compiler says
   */
  public Preparer(Optional<Path> scratch, int ranksOnHost, Writer messages) {
    this.messages = messages;
    this.scratch = scratch;
    this.ranksOnHost = ranksOnHost;
  }

  public Executable prepare(Program program) {
    if (!Files.isDirectory(program.directory())) {
      throw LaunchException.usage("there is no directory " + program.directory());
    }
    Map<String, String> environment = UserEnvironment.read();
    environment.putAll(program.variables());
    String path =
        Installation.jdk().resolve("bin")
            + ":"
            + environment.getOrDefault("PATH", SearchPath.inherited());
    Map<String, String> variables = new HashMap<>(program.variables());
    variables.put("PATH", path);
    variables.put("JAVA_HOME", Installation.jdk().toString());

    List<String> words = program.words();
    String first = words.getFirst();
    boolean impliesJava = JavaOptions.isOption(first) || first.endsWith(".java");
    List<String> command = new ArrayList<>();
    command.add(impliesJava ? Installation.jdkTool("java").toString() : find(program, path));
    List<String> rest = impliesJava ? words : words.subList(1, words.size());
    Optional<Dialect> named = Dialect.namedIn(program.variables());
    int rankFromEnd = 0;
    if (Path.of(command.getFirst()).endsWith("java")) {
      refuseIfOld(Path.of(command.getFirst()));
      JavaCommand java = new JavaCommand(rest, program.directory(), environment, named);
      if (impliesJava && java.runsNothing()) {
        throw LaunchException.usage("there is no class, jar or source file after " + first);
      }
      command.addAll(
          java.arguments(
              ranksOnHost, scratch.map(it -> it.resolve("classes-" + prepared++)), messages));
      command.addAll(1, RankCache.options(command, environment));
      rankFromEnd = java.rankFromEnd();
    } else {
      variables.put(
          "CLASSPATH",
          JavaCommand.classPath(
              named.orElse(Dialect.OPENMPI), environment.getOrDefault("CLASSPATH", "")));
      command.addAll(rest);
    }
    return new Executable(command, variables, program.directory(), rankFromEnd);
  }

  /** An older JVM would fail in every rank, with words about class file versions. */
  private static void refuseIfOld(Path java) {
    Properties release = new Properties();
    try (InputStream in = Files.newInputStream(java.toRealPath().resolveSibling("../release"))) {
      release.load(in);
    } catch (IOException notInAJdk) {
      return;
    }
    Matcher version =
        Pattern.compile("[0-9]{1,9}").matcher(release.getProperty("JAVA_VERSION", ""));
    if (version.find() && Integer.parseInt(version.group()) < OLDEST_JAVA) {
      throw LaunchException.usage(
          "%s is version %s, but Weft needs %d or later; a bare 'java' is new enough"
              .formatted(java, release.getProperty("JAVA_VERSION"), OLDEST_JAVA));
    }
  }

  /** Looks in the working directory last, as Open MPI does. */
  private static String find(Program program, String path) {
    String name = program.words().getFirst();
    return SearchPath.find(name, path + ":", program.directory())
        .orElseThrow(() -> LaunchException.usage(whyNot(name, program.directory())))
        .toString();
  }

  private static String whyNot(String name, Path directory) {
    if (name.endsWith(".jar")) {
      return name + " is not a command; did you mean -jar " + name + "?";
    } else if (name.endsWith(".class")) {
      return name
          + " is not a command; did you mean java "
          + name.replaceFirst("\\.class$", "")
          + "?";
    } else if (Files.isRegularFile(directory.resolve(name))) {
      return name + " is not executable";
    } else if (Files.isRegularFile(directory.resolve(name.replace('.', '/') + ".class"))) {
      return name + " is not a command; did you mean java " + name + "?";
    }
    return "cannot find the command '" + name + "'";
  }
}
