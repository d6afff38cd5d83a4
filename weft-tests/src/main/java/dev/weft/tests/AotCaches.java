package dev.weft.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * The tests start a few thousand JVMs, which spend most of their short lives loading and linking
 * the same classes. The JDK's ahead-of-time caches save that. They are kept in the build directory,
 * and not in the user's home.
 */
public final class AotCaches {
  /** Making them takes some seconds, which a run of a few chosen tests would not win back. */
  public static final boolean WANTED =
      Boolean.parseBoolean(
          System.getProperty("weft-test.caches", "" + (System.getProperty("test") == null)));

  private AotCaches() {}

  /** Those that Weft makes for itself, when they are first needed. */
  static final class OfWeft {
    static final Path DIRECTORY = file("cache");

    static {
      var _ = make(OfWeft::rehearse);
    }

    private OfWeft() {}

    private static List<String> rehearse() {
      Command.of(Command.HOME.resolve("libexec/rehearse.sh"))
          .timeout(Duration.ofSeconds(110))
          .run()
          .expect(0);
      return List.of();
    }
  }

  /**
   * Runs a rehearsal, which returns the options that use its cache. If Weft is too broken to
   * rehearse there are none, so that each test can still say what is wrong.
   */
  public static List<String> make(Supplier<List<String>> rehearsal) {
    try {
      return WANTED ? rehearsal.get() : List.of();
    } catch (AssertionError failure) {
      System.err.println("The tests go on without a cache: " + failure.getMessage());
      return List.of();
    }
  }

  /** A place in the build directory, which test hosts can see too. */
  public static Path file(String name) {
    try {
      return Files.createDirectories(Command.HOME.resolve("weft-tests/target/aot")).resolve(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
