package dev.weft.tests.launcher;

import static dev.weft.tests.Command.mpirun;
import static dev.weft.tests.Command.weft;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms that PROGRAM takes, and the JVM that a rank gets. */
@TwoAtATime
class ProgramsTest {
  /** Compiles and runs only with the library. */
  private static final String APP =
      """
      public class App {
        public static void main(String[] args) {
          System.out.println(dev.weft.mpi.boot.ControlMessage.Verb.OK + " " + String.join("|", args));
          System.out.println("heap " + Runtime.getRuntime().maxMemory());
          System.out.println("native " + App.class.getModule().isNativeAccessEnabled());
          System.out.println("x " + System.getProperty("x"));
          System.out.println("open " + Object.class.getModule().isOpen("java.lang", App.class.getModule()));
        }
      }
      """;

  @TempDir static Path built;
  @TempDir Path directory;

  @BeforeAll
  static void buildApp() throws IOException {
    write(built, "App.java", APP);
    Command.bin("mpijavac", "-cp", "absent", "-d", "the classes", "App.java")
        .in(built)
        .run()
        .expect(0);
    Path manifest = write(built, "manifest", "Main-Class: App\nAdd-Opens: java.base/java.lang\n");
    String jar = built.resolve("app.jar").toString();
    String[] words = {"cfm", jar, manifest.toString(), "-C", built + "/the classes", "."};
    assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, words))
        .isZero();
    write(built, "options", "# comment\n-cp \"the classes\"\n");
  }

  private static Path write(Path root, String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static long heap(Command command) {
    List<String> lines = command.in(built).run().expect(0).lines();
    String line = lines.stream().filter(l -> l.startsWith("heap ")).findFirst().orElseThrow();
    return Long.parseLong(line.substring("heap ".length()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dx=\"a b\",App.java",
        "-cp,the classes,-Dx=\"a b\",--bind-to,none,App",
        "-Dx=\"a b\",-jar,app.jar",
        "java,-Dx=\"a b\",--class-path=*,App",
        "java,@options,-Dx=\"a b\",App"
      })
  void everyFormGetsTheLibraryItsOptionsAndItsArguments(String program) {
    Result result =
        weft("run", "-n", 1, List.of(program.split(",", -1)), "", "@options", "-n").in(built).run();
    assertThat(result.expect(0).lines()).contains("OK |@options|-n", "native true", "x \"a b\"");
    assertThat(result.stderr()).isEmpty();
  }

  @Test
  void aJarKeepsTheAccessThatItsManifestAsksFor() {
    assertThat(mpirun("-np", 1, "java", "-jar", "app.jar").in(built).run().expect(0).lines())
        .contains("open true");
  }

  @Test
  void theWorkingDirectoryIsOnTheClassPathEvenWithCp() {
    Path classes = built.resolve("the classes");
    assertThat(mpirun("-np", 1, "--wdir", classes, "java", "-cp", "absent", "App").run().stdout())
        .startsWith("OK");
  }

  @Test
  void theClasspathVariableIsHonoured() {
    Command command = mpirun("-np", 1, "java", "App").env("CLASSPATH", built.resolve("app.jar"));
    assertThat(command.run().expect(0).stdout()).startsWith("OK");
  }

  @Test
  void aWrapperScriptFindsTheJdkAndTheLibrary() throws IOException {
    Path script = write(directory, "go", "#!/bin/sh\nexec java App \"$@\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Command command = mpirun("-np", 1, "go", "a").env("CLASSPATH", built.resolve("app.jar"));
    assertThat(command.in(directory).run().expect(0).lines()).contains("OK a");
  }

  @Test
  void aJavaThatIsTooOldIsRefused() throws IOException {
    write(directory, "release", "JAVA_VERSION=\"17.0.2\"\n");
    Path java = write(directory, "bin/java", "#!/bin/sh\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    assertThat(mpirun(java, "App").run().expect(2).stderr())
        .contains("is version \"17.0.2\", but Weft needs 25 or later");
  }

  @Test
  void weftClasspathServesPlainJava() {
    String classPath = weft("classpath").run().expect(0).stdout().strip() + ":app.jar";
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    assertThat(Command.of(java, "-cp", classPath, "App").in(built).run().expect(0).stdout())
        .startsWith("OK");
  }

  @Test
  void aModuleCanRequireTheLibrary() throws IOException {
    write(directory, "module-info.java", "module app { requires dev.weft.mpi; }");
    write(
        directory,
        "p/M.java",
        "package p; class M { void main() { IO.println(getClass().getModule()); } }");
    Command.bin("mpijavac", "-d", "out", "module-info.java", "p/M.java")
        .in(directory)
        .run()
        .expect(0);
    Result result = weft("run", "-n", 1, "-p", "out", "-m", "app/p.M").in(directory).run();
    assertThat(result.expect(0).lines()).containsExactly("module app");
    assertThat(result.stderr()).isEmpty();
  }

  @Test
  void heapsShareTheMachineUnlessTheUserSizesThem() {
    long alone = heap(weft("run", "-n", 1, "-jar", "app.jar"));
    assertThat(heap(weft("run", "-n", 4, "-jar", "app.jar"))).isBetween(alone / 5, alone / 3);
    assertThat(heap(weft("run", "-n", 1, "-Xmx64m", "-jar", "app.jar")))
        .isLessThanOrEqualTo(64 << 20);
    for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
      // The collector would clash with the launcher's, if the launcher saw this.
      String options = "-XX:+UseParallelGC -XX:MaxRAMPercentage=10";
      assertThat(heap(weft("run", "-n", 1, "-jar", "app.jar").env(variable, options)))
          .isLessThan(alone / 4);
    }
  }

  @Test
  void aCompactSourceFileMayUseItsSiblings() throws IOException {
    write(directory, "Hello.java", "void main() { IO.println(Words.GREETING); }");
    write(directory, "Words.java", "class Words { static String GREETING = \"hi\"; }");
    write(directory, "Unused.java", "not Java");
    assertThat(weft("run", "-n", 2, directory.resolve("Hello.java")).run().expect(0).lines())
        .containsExactly("hi", "hi");
    assertThat(directory).isDirectoryNotContaining("glob:**.class");
  }

  @Test
  void aSourceFileInAPackageFindsOtherPackages() throws IOException {
    write(
        directory,
        "src/a/b/Start.java",
        "package a.b; record R() {} public class Other { void main() { IO.println(c.C.n); } }");
    write(directory, "src/c/C.java", "package c; public class C { public static int n = 7; }");
    assertThat(weft("run", "-n", 1, "src/a/b/Start.java").in(directory).run().expect(0).lines())
        .containsExactly("7");
  }

  @Test
  void aCompileErrorIsShownOnce() throws IOException {
    write(directory, "Bad.java", "void main() {\n  int n = \"x\";\n}");
    assertThat(weft("run", "-n", 4, "Bad.java").in(directory).run().expect(1).stderr())
        .startsWith("Bad.java:2: error")
        .containsOnlyOnce("incompatible types")
        .endsWith("weft: Bad.java does not compile\n");
  }

  @Test
  void aSourceFileNeedsAMainMethod() throws IOException {
    write(directory, "Idle.java", "class Idle {}");
    assertThat(weft("run", "Idle.java").in(directory).run().expect(1).stderr())
        .isEqualTo("weft: Idle.java has no main method\n");
  }
}
