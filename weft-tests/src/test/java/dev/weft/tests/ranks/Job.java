package dev.weft.tests.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** A job of compiled test classes under {@code weft run}. */
public record Job(boolean dialect, int ranks, List<String> flags, String hosts) {
  /** The smallest queues, and no credit at all. */
  public static final String STARVED = "--shm-slots 2 --shm-size 1K --unexpected-budget 0";

  /** The smallest queues, and credit that keeps running out. */
  public static final String SCARCE = "--shm-slots 2 --shm-size 1K --unexpected-budget 8K";

  /** Many short-lived ranks would spend most of their time in the optimizing compiler. */
  public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private static final String JVM_OPTION = "-(X|\\w*agent|-(add|limit|patch)-).*";

  static final Path TEST_CLASSES = home(Job.class);
  static final Path ASSERTIONS = home(Assertions.class);

  /** The test classes and AssertJ. The launcher adds the library. */
  public static final String CLASS_PATH = TEST_CLASSES + File.pathSeparator + ASSERTIONS;

  public static Job ofNewApi(int ranks) {
    return new Job(/* dialect= */ false, ranks, List.of(), "");
  }

  public static Job ofDialect(int ranks) {
    return new Job(/* dialect= */ true, ranks, List.of(), "");
  }

  /** The same job with more flags of {@code weft run} or of the JVM, separated by spaces. */
  public Job with(String words) {
    return new Job(
        dialect, ranks, Stream.concat(flags.stream(), Stream.of(words.split(" "))).toList(), hosts);
  }

  /** The same job, told that its ranks are on hosts with these numbers, such as "0,0,1". */
  public Job onHosts(String numbers) {
    return new Job(dialect, ranks, flags, numbers);
  }

  /** The command that runs a main class. */
  public Command command(Class<?> main, Object... arguments) {
    Command command =
        Command.weft("run", "-n", ranks, flags, classOptions(), main.getName(), List.of(arguments));
    return hosts.isEmpty()
        ? command
        : command.env("WEFT_JOB_HOSTS", hosts).env("WEFT_TCP_INCLUDE", "lo");
  }

  /** Weft's class path. */
  public static String library() {
    return Library.PATH;
  }

  private static final class Library {
    static final String PATH = Command.weft("classpath").run().expect(0).stdout().strip();
  }

  /**
   * The class path, and the cache if there is one, of a JVM that Weft's launcher does not start.
   */
  public static List<String> plainClassOptions() {
    List<String> options = new ArrayList<>(usualClassOptions());
    options.add(library() + File.pathSeparator + options.removeLast());
    return options;
  }

  /** The same for a rank of {@code weft run}. */
  private static List<String> usualClassOptions() {
    return Rehearsal.Cache.OPTIONS.isEmpty() ? List.of("-cp", CLASS_PATH) : Rehearsal.Cache.OPTIONS;
  }

  /**
   * A job with JVM options of its own, such as one that counts garbage, is left to Weft's cache.
   */
  private List<String> classOptions() {
    boolean plain =
        flags.stream().anyMatch(flag -> flag.matches(JVM_OPTION) && !flag.equals(QUICK_START));
    return plain ? List.of("-cp", CLASS_PATH) : usualClassOptions();
  }

  /**
   * Runs the scenarios of these classes, and reports each as a test. A failure ends the job, so the
   * scenarios after it get a new one.
   */
  public DynamicNode run(Class<?>... classes) {
    List<String> waiting = new ArrayList<>(Stream.of(classes).flatMap(Job::scenarios).toList());
    assertThat(waiting).isNotEmpty();
    List<DynamicTest> tests = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Result result = command(ScenarioMain.class, dialect, String.join(",", waiting)).run();
      boolean passed = true;
      while (passed && !waiting.isEmpty()) {
        String name = waiting.removeFirst();
        passed = passes(result, name) == ranks;
        boolean last = waiting.isEmpty();
        tests.add(DynamicTest.dynamicTest(name, () -> check(result, name, last)));
      }
    }
    return DynamicContainer.dynamicContainer(toString(), tests);
  }

  private void check(Result result, String name, boolean last) {
    assertThat(passes(result, name))
        .as("ranks that passed %s in %s%n%s", name, this, result.stderr())
        .isEqualTo(ranks);
    if (last) {
      result.expect(0);
    }
  }

  private static int passes(Result result, String name) {
    return Collections.frequency(result.lines(), ScenarioMain.PASSED + name);
  }

  private static Stream<String> scenarios(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(Scenario.class))
        .map(method -> type.getName() + "#" + method.getName())
        .sorted();
  }

  private static Path home(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
