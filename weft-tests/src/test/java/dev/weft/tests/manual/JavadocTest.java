package dev.weft.tests.manual;

import static dev.weft.tests.Command.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every exported type and member has a comment. Doclint cannot check that without also wanting a
 * tag for each parameter.
 */
class JavadocTest {
  private static final Pattern EXPORTED_TO_ALL = Pattern.compile("exports ([\\w.]+);");

  @Test
  void coversEveryExportedMember() throws IOException {
    List<Path> sources = exportedSources();
    assertThat(sources)
        .map(source -> source.getFileName().toString())
        .contains("Endpoint.java", "Session.java", "MPI.java", "OnRanks.java");
    assertThat(undocumented(sources)).isEmpty();
  }

  @Test
  void findsEachKindOfGap(@TempDir Path directory) throws IOException {
    String source =
        """
        public class A {
          public int field;
          protected A() {}
          /** Has one. */ public void documented() {}
          /** */ public void blank() {}
          @Override public String toString() { return ""; }
          void internal() {}
          /** Has one. */ public enum E { CONSTANT }
          /** Has one. */ public interface I { void implicit(); private void hidden() {} }
          private class Hidden { public int unseen; }
        }
        """;
    assertThat(undocumented(List.of(Files.writeString(directory.resolve("A.java"), source))))
        .map(gap -> gap.substring(gap.lastIndexOf(' ') + 1))
        .containsExactly("A", "field", "<init>", "blank", "CONSTANT", "implicit");
  }

  private static List<Path> exportedSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (DirectoryStream<Path> modules = Files.newDirectoryStream(HOME, "weft-*")) {
      for (Path module : modules) {
        Path descriptor = module.resolve("src/main/java/module-info.java");
        String text = Files.exists(descriptor) ? Files.readString(descriptor) : "";
        for (MatchResult export : EXPORTED_TO_ALL.matcher(text).results().toList()) {
          Path directory = descriptor.resolveSibling(export.group(1).replace('.', '/'));
          try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.java")) {
            files.forEach(sources::add);
          }
        }
      }
    }
    return sources;
  }

  private static List<String> undocumented(List<Path> sources) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      List<String> gaps = new ArrayList<>();
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          visit(Trees.instance(task), new TreePath(new TreePath(unit), type), gaps);
        }
      }
      return gaps;
    }
  }

  private static void visit(Trees trees, TreePath path, List<String> gaps) {
    switch (path.getLeaf()) {
      case ClassTree type when isVisible(path, type.getModifiers()) -> {
        require(trees, path, type.getSimpleName(), gaps);
        type.getMembers().forEach(member -> visit(trees, new TreePath(path, member), gaps));
      }
      case MethodTree method when isVisible(path, method.getModifiers()) && !overrides(method) ->
          require(trees, path, method.getName(), gaps);
      case VariableTree field when isVisible(path, field.getModifiers()) ->
          require(trees, path, field.getName(), gaps);
      default -> {}
    }
  }

  private static boolean isVisible(TreePath path, ModifiersTree modifiers) {
    Set<Modifier> flags = modifiers.getFlags();
    return switch (path.getParentPath().getLeaf().getKind()) {
      case INTERFACE, ANNOTATION_TYPE -> !flags.contains(Modifier.PRIVATE);
      default -> flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
    };
  }

  private static boolean overrides(MethodTree method) {
    return method.getModifiers().getAnnotations().stream()
        .anyMatch(annotation -> annotation.getAnnotationType().toString().equals("Override"));
  }

  private static void require(Trees trees, TreePath path, CharSequence name, List<String> gaps) {
    String comment = trees.getDocComment(path);
    if (comment == null || comment.isBlank()) {
      CompilationUnitTree unit = path.getCompilationUnit();
      long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
      long line = unit.getLineMap().getLineNumber(start);
      gaps.add(HOME.relativize(Path.of(unit.getSourceFile().toUri())) + ":" + line + " " + name);
    }
  }
}
