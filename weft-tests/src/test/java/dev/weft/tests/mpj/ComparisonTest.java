package dev.weft.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.cluster.TestHosts;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Weft against Debian's MPJ Express. */
@Timeout(120)
class ComparisonTest {
  private static final Path MPJ_HOME = Path.of("/usr/share/mpj");
  private static final Path MPJ_JAR = MPJ_HOME.resolve("lib/mpj.jar");
  private static final Path LOG4J = Path.of("/usr/share/java/log4j-1.2.jar");

  private static final List<String> CLASSES =
      List.of(
          ("CartParms Cartcomm Comm Datatype Errhandler GraphParms Graphcomm Group Intercomm"
                  + " Intracomm MPI MPIException Op Prequest Request ShiftParms Status User_function")
              .split(" "));

  /** What is public only because MPJ Express has several packages. */
  private static final String INTERNAL =
      ".*(mpjdev|mpjbuf|UUID).*|.* (finalize|getType|getByteSize|baseType|code|opCode|countInBytes"
          + "|DEBUG|isOldSelected|NUM_OF_PROCESSORS|SEND_OVERHEAD|RECV_OVERHEAD|EMPTY)( .*)?"
          + "|Datatype new .*|Op new .*int]";

  @BeforeAll
  static void requireMpjExpress() {
    TestHosts.require("/usr/bin/mpjboot", "libmpj-java and liblog4j1.2-java");
  }

  @Test
  void classesCompiledAgainstMpjExpressPrintTheSameUnderBoth(@TempDir Path classes) {
    Programs.compile(MPJ_JAR, classes, "Tour");
    List<Object> line = List.of("-np", 4, "-cp", classes, Programs.PACKAGE + "Tour", "own");
    Result theirs =
        Command.of(
                List.of("unshare", "--map-root-user", "--net", "sh", "-c"),
                "ip link set lo up && exec java \"$@\"",
                List.of("sh", "-cp", MPJ_HOME.resolve("lib/starter.jar") + ":" + LOG4J),
                List.of("runtime.starter.MPJRun", "-Xbootclasspath/a:" + LOG4J),
                line)
            .env("MPJ_HOME", MPJ_HOME)
            .env("PATH", System.getProperty("java.home") + "/bin:" + System.getenv("PATH"))
            .in(classes)
            .run()
            .expect(0);
    Result ours = Command.bin("mpjrun.sh", line).run().expect(0);
    assertThat(ours.stderr()).isEmpty();
    assertThat(results(ours))
        .hasSizeGreaterThan(500)
        .as(theirs.stdout())
        .isEqualTo(results(theirs));
  }

  /** Each rank's lines in its own order. MPJ Express prints words of its own among them. */
  private static List<String> results(Result result) {
    return Stream.of(" at 0: ", " at 1: ", " at 2: ", " at 3: ")
        .flatMap(
            rank -> result.lines().stream().filter(it -> it.startsWith("@") && it.contains(rank)))
        .toList();
  }

  @Test
  void everyMemberLinksAsBefore() throws Exception {
    Set<String> theirs = members(MPJ_JAR, LOG4J);
    theirs.removeIf(member -> member.matches(INTERNAL));
    Set<String> ours =
        members(
            Programs.WEFT_JAR,
            Command.HOME.resolve("weft-mpi/target/weft-mpi.jar"),
            Command.HOME.resolve("weft-fabric/target/weft-fabric.jar"));
    ours.removeIf(member -> member.matches("\\w+ public int (Pack|Unpack) .*"));
    assertThat(theirs).hasSizeGreaterThan(200);
    assertThat(ours).containsExactlyInAnyOrderElementsOf(theirs);
  }

  /** What a class file may depend on: names, descriptors, modifiers and the values of constants. */
  private static Set<String> members(Path... jars)
      throws IOException, ReflectiveOperationException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    Set<String> members = new TreeSet<>();
    try (var loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (String name : CLASSES) {
        Class<?> type = loader.loadClass("mpi." + name);
        members.add(name + (type.isInterface() ? " interface" : " class"));
        for (Constructor<?> it : type.getConstructors()) {
          members.add(name + " new " + Arrays.toString(it.getParameterTypes()));
        }
        for (Field it : type.getFields()) {
          String value = Modifier.isFinal(it.getModifiers()) ? " = " + it.get(null) : "";
          members.add(describe(name, it, it.getType()) + value);
        }
        for (Method it : type.getMethods()) {
          members.add(
              describe(name, it, it.getReturnType())
                  + " "
                  + Arrays.toString(it.getParameterTypes()));
        }
      }
    }
    return members;
  }

  private static String describe(String owner, Member member, Class<?> type) {
    String modifiers = Modifier.toString(member.getModifiers());
    return String.join(" ", owner, modifiers, type.getTypeName(), member.getName());
  }
}
