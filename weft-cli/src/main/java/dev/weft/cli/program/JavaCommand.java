package dev.weft.cli.program;

import dev.weft.cli.host.Dialect;
import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.program.JavaLine.Option;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.module.ModuleFinder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds the library to a user's {@code java} line. Weft's options come first, so the user's win. */
final class JavaCommand {
  /** The part of the machine's memory that the heaps of all ranks may fill together. */
  private static final int HEAPS_PERCENT = 75;

  private static final Set<String> ALSO_FOR_COMPILER =
      Set.of("--add-exports", "--add-modules", "--limit-modules", "--enable-preview");

  private final JavaLine line;
  private final Path directory;
  private final Map<String, String> environment;
  private final Optional<Dialect> named;

  /** Settled by {@link #arguments}. */
  private Dialect dialect = Dialect.OPENMPI;

  JavaCommand(
      List<String> words,
      Path directory,
      Map<String, String> environment,
      Optional<Dialect> named) {
    this.named = named;
    this.line = JavaLine.parse(words, directory);
    this.directory = directory;
    this.environment = environment;
  }

  boolean runsNothing() {
    return line.kind() == JavaLine.Kind.NOTHING;
  }

  /**
   * The arguments for {@code java}.
   *
   * @param classes where to compile a source file to, unless that is left to the JVM
   */
  List<String> arguments(int ranksOnHost, Optional<Path> classes, Writer messages) {
    // Argument files have been opened, and what came out of them is not to be opened again.
    List<String> words =
        new ArrayList<>(List.of("--disable-@files", "--enable-native-access=ALL-UNNAMED"));
    if (!environmentMaySet("MaxRAM")) {
      // Unlike -Xmx, this gives way to any size that the user sets, wherever that is.
      words.add("-XX:MaxRAMPercentage=" + Math.floor(HEAPS_PERCENT * 1000.0 / ranksOnHost) / 1000);
    }
    if (hugePagesNeedAsking() && !environmentMaySet("-UseTransparentHugePages") && !usesZgc()) {
      // Until a heap has been through once, every 4 KiB of garbage costs a page fault.
      words.add("-XX:+UseTransparentHugePages");
    }
    for (Option option : line.options()) {
      if (!JavaOptions.CLASS_PATH.contains(option.name()) && !option.name().equals("--source")) {
        words.addAll(option.words());
      }
    }
    words.addAll(
        switch (line.kind()) {
          case CLASS -> classes(userClassPath(), line.main());
          case SOURCE -> classes.map(it -> source(it, messages)).orElseGet(this::uncompiled);
          case JAR -> jar();
          case MODULE -> module();
          case NOTHING -> List.<String>of();
        });
    words.addAll(leadingArguments());
    words.addAll(line.arguments());
    return words;
  }

  /** What MPJ Express puts before the user's arguments: the rank, the size and the device. */
  private List<String> leadingArguments() {
    return dialect == Dialect.MPJ
        ? List.of("0", "1", environment.getOrDefault(Dialect.DEVICE_VARIABLE, "smpdev"))
        : List.of();
  }

  /** For {@link Executable}, once {@link #arguments} has been called. */
  int rankFromEnd() {
    return dialect == Dialect.MPJ ? leadingArguments().size() + line.arguments().size() : 0;
  }

  /** Its heap is shared memory, and the JVM would warn of that in the program's output. */
  private boolean usesZgc() {
    return environmentMaySet("+UseZGC")
        || environment.getOrDefault("_JAVA_OPTIONS", "").contains("-XX:+UseZGC")
        || line.last(Set.of("-XX:+UseZGC")).isPresent();
  }

  private static boolean hugePagesNeedAsking() {
    try {
      return Files.readString(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"))
          .contains("[madvise]");
    } catch (IOException noHugePages) {
      return false;
    }
  }

  /** The JVM reads these variables before its command line, which would override them. */
  private boolean environmentMaySet(String option) {
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
      for (String word : ArgumentFile.split(environment.getOrDefault(name, ""))) {
        if (word.startsWith("-XX:" + option) || word.matches("(-XX:VMOptionsFile|-XX:Flags|@).*")) {
          return true;
        }
      }
    }
    return false;
  }

  private String userClassPath() {
    List<String> preset = ArgumentFile.split(environment.getOrDefault("JDK_JAVA_OPTIONS", ""));
    return line.last(JavaOptions.CLASS_PATH)
        .or(() -> JavaLine.parse(preset, directory).last(JavaOptions.CLASS_PATH))
        .orElse(environment.getOrDefault("CLASSPATH", ""));
  }

  /** The library comes first, so that it wins over an {@code mpi.jar} left in an old script. */
  static String classPath(Dialect dialect, String users) {
    return Installation.libraryPath(dialect) + (users.isEmpty() ? "" : ":" + users) + ":.";
  }

  private List<String> classes(String users, String mainClass) {
    dialect = named.orElseGet(() -> Recognition.ofClasses(mainClass, entries(users + ":.")));
    return List.of("-cp", classPath(dialect, users), mainClass);
  }

  private List<String> jar() {
    JarMain jar = JarMain.read(directory.resolve(line.main()));
    List<String> words = new ArrayList<>(jar.options());
    words.addAll(classes(line.main(), jar.mainClass()));
    return words;
  }

  private List<String> module() {
    List<Path> modules = line.last(JavaOptions.MODULE_PATH).map(this::entries).orElse(List.of());
    dialect = named.orElseGet(() -> Recognition.ofModules(modules));
    List<String> names =
        ModuleFinder.of(Installation.library(dialect).toArray(Path[]::new)).findAll().stream()
            .map(module -> module.descriptor().name())
            .sorted()
            .toList();
    String users = line.last(JavaOptions.MODULE_PATH).map(path -> ":" + path).orElse("");
    return List.of(
        "--module-path=" + Installation.libraryPath(dialect) + users,
        "--add-modules=" + String.join(",", names),
        "--enable-native-access=dev.weft.fabric",
        "--class-path=" + (userClassPath().isEmpty() ? "." : userClassPath()),
        "--module=" + line.main());
  }

  private List<String> uncompiled() {
    dialect = named.orElseGet(this::dialectOfSource);
    return List.of(
        "--source", sourceVersion(), "-cp", classPath(dialect, userClassPath()), line.main());
  }

  private String sourceVersion() {
    return line.last(Set.of("--source")).orElse(Integer.toString(Runtime.version().feature()));
  }

  private Dialect dialectOfSource() {
    return Recognition.ofSources(List.of(directory.resolve(line.main())));
  }

  /**
   * The calls may all be in other files, so what does not compile is tried in the other dialect.
   */
  private List<String> source(Path classes, Writer messages) {
    dialect = named.orElseGet(this::dialectOfSource);
    StringWriter said = new StringWriter();
    try {
      return compile(classes, said);
    } catch (LaunchException failure) {
      return inOtherDialect(classes, said).orElseThrow(() -> failure);
    } finally {
      new PrintWriter(messages).append(said.getBuffer()).flush();
    }
  }

  /** If that succeeds, what the compiler has said is replaced. */
  private Optional<List<String>> inOtherDialect(Path classes, StringWriter said) {
    if (named.isPresent()) {
      return Optional.empty();
    }
    dialect = dialect.other();
    StringWriter saidNow = new StringWriter();
    try {
      List<String> words = compile(classes, saidNow);
      said.getBuffer().setLength(0);
      said.append(saidNow.getBuffer());
      return Optional.of(words);
    } catch (LaunchException failsToo) {
      return Optional.empty();
    }
  }

  private List<String> compile(Path classes, Writer messages) {
    String classPath = classPath(dialect, userClassPath());
    SourceFile.Compiled compiled =
        new SourceFile(directory.resolve(line.main()))
            .compile(compilerOptions(), entries(classPath), classes, messages);
    return List.of(
        "-cp",
        Installation.withEntry(classPath, classes) + ":" + compiled.root(),
        compiled.mainClass());
  }

  private List<String> compilerOptions() {

    List<String> options = new ArrayList<>(List.of("--source", sourceVersion()));
    for (Option option : line.options()) {
      if (ALSO_FOR_COMPILER.contains(option.name())) {
        options.addAll(option.words());
      } else if (JavaOptions.MODULE_PATH.contains(option.name())) {
        List<String> modules = entries(option.value()).stream().map(Path::toString).toList();
        options.add("--module-path=" + String.join(":", modules));
      }
    }
    return options;
  }

  /** A path as a rank will read it: from its directory, and with {@code lib/*} for the jars. */
  private List<Path> entries(String path) {
    List<Path> entries = new ArrayList<>();
    for (String text : path.split(":", -1)) {
      Path entry = directory.resolve(text);
      Path parent = entry.resolveSibling("");
      if (entry.endsWith("*") && Files.isDirectory(parent)) {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(parent, "*.{jar,JAR}")) {
          jars.forEach(entries::add);
        } catch (IOException e) {
          throw LaunchException.failure("cannot list " + parent + ": " + e);
        }
      } else {
        entries.add(entry);
      }
    }
    return entries;
  }
}
