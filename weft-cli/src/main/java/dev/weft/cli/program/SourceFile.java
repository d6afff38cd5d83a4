package dev.weft.cli.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.weft.cli.host.LaunchException;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles a source file and the sources that it refers to, by the rules of {@code java X.java}.
 */
final class SourceFile {
  /**
   * A compiled program.
   *
   * @param root the top of its source tree, where its resources are
   */
  record Compiled(String mainClass, Path root) {}

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Path file;
  private final List<JavaFileObject> source;

  SourceFile(Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw LaunchException.usage("there is no readable file " + file);
    }
    this.file = file;
    this.source = List.of(new AnyName(file));
  }

  /** Compiles into the directory. */
  Compiled compile(List<String> userOptions, List<Path> classPath, Path output, Writer messages) {
    List<String> options =
        new ArrayList<>(
            List.of("-g", "-proc:none", "-Xprefer:source", "-Xlint:-options", "-Xdiags:verbose"));
    options.addAll(userOptions);
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      // The package says where the other sources are, and has to be known before they are needed.
      JavacTask parser = (JavacTask) compiler.getTask(null, files, _ -> {}, null, null, source);
      CompilationUnitTree unit = parser.parse().iterator().next();
      String packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
      Path root = root(packageName);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(root));
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(
          StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(output)));
      if (!compiler.getTask(messages, files, null, options, null, source).call()) {
        throw LaunchException.failure(file.getFileName() + " does not compile");
      }
      return new Compiled((packageName.isEmpty() ? "" : packageName + ".") + mainClass(unit), root);
    } catch (IllegalArgumentException badOption) {
      throw LaunchException.usage("cannot compile " + file + ": " + badOption.getMessage());
    } catch (IOException e) {
      throw LaunchException.failure("cannot compile " + file + ": " + e);
    }
  }

  /** The directory above the package's, or the file's own if it does not lie in its package. */
  private Path root(String packageName) throws IOException {
    Path directory = file.resolveSibling("").toRealPath();
    Path packagePath = Path.of(packageName.replace('.', '/'));
    return packageName.isEmpty() || !directory.endsWith(packagePath)
        ? directory
        : directory.resolve("../".repeat(packagePath.getNameCount())).normalize();
  }

  /** The first class that declares {@code main}, or else the first that may inherit it. */
  private String mainClass(CompilationUnitTree unit) {
    List<ClassTree> classes =
        unit.getTypeDecls().stream()
            .filter(ClassTree.class::isInstance)
            .map(ClassTree.class::cast)
            .toList();
    return classes.stream()
        .filter(SourceFile::declaresMain)
        .findFirst()
        .or(() -> classes.stream().filter(SourceFile::inherits).findFirst())
        .map(type -> type.getSimpleName().toString())
        .orElseThrow(() -> LaunchException.failure(file.getFileName() + " has no main method"));
  }

  private static boolean declaresMain(ClassTree type) {
    return type.getMembers().stream()
        .anyMatch(m -> m instanceof MethodTree method && method.getName().contentEquals("main"));
  }

  private static boolean inherits(ClassTree type) {
    return type.getExtendsClause() != null || !type.getImplementsClause().isEmpty();
  }

  /** A source whose public class need not be named after it. */
  private static final class AnyName extends SimpleJavaFileObject {
    private final Path file;

    AnyName(Path file) {
      super(file.toUri(), Kind.SOURCE);
      this.file = file;
    }

    @Override
    public String getName() {
      Path here = Path.of("").toAbsolutePath();
      return (file.startsWith(here) ? here.relativize(file) : file).toString();
    }

    /** A stray byte, as in a comment written in Latin-1, does not stop the program. */
    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      return text.startsWith("#!") ? "//" + text : text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }
}
