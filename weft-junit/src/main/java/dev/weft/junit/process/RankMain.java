package dev.weft.junit.process;

import dev.weft.fabric.platform.Platform;
import dev.weft.junit.script.Parcel;
import dev.weft.junit.script.Script;
import dev.weft.mpi.error.CallSite;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** The process of one rank. Its arguments are the job's directory and its rank. */
final class RankMain {
  private RankMain() {}

  public static void main(String[] arguments) {
    Desk desk = new Desk(Path.of(arguments[0]));
    int rank = Integer.parseInt(arguments[1]);
    Thread main = Thread.currentThread();
    InputStream lifeline = System.in;
    System.setIn(InputStream.nullInputStream());
    // A thread of the application's that reads would keep a deadlock from being proven.
    Platform.system()
        .startThread("weft-lifeline", () -> dieWithTheTest(lifeline, desk, rank, main));
    try {
      ClassLoader loader = ClassLoader.getSystemClassLoader();
      if (Parcel.read(desk.properties()).open(loader) instanceof Map<?, ?> properties) {
        properties.forEach(System.getProperties()::putIfAbsent);
      }
      ((Script) Objects.requireNonNull(Parcel.read(desk.script()).open(loader))).run(loader);
      Files.createFile(desk.passed(rank));
    } catch (Throwable thrown) {
      try {
        desk.leave(rank, thrown);
      } catch (IOException | RuntimeException failure) {
        thrown.printStackTrace(System.err);
      }
      System.out.flush();
      endChildren();
      Runtime.getRuntime().halt(1);
    }
    endChildren();
    System.exit(0);
  }

  /** The kernel closes the pipe however the test's JVM ends. A byte asks where the rank is. */
  private static void dieWithTheTest(InputStream lifeline, Desk desk, int rank, Thread main) {
    try {
      while (lifeline.read() >= 0) {
        Files.writeString(desk.whereabouts(rank), placeOf(main) + "\n");
      }
      desk.remove();
    } catch (IOException raced) {
      // The last rank to die finds the directory at rest.
    } finally {
      endChildren();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void endChildren() {
    Offspring.end(ProcessHandle.current());
  }

  private static String placeOf(Thread thread) {
    return CallSite.of(thread.getStackTrace()).place();
  }
}
