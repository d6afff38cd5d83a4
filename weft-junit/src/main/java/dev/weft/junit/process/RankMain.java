package dev.weft.junit.process;

import dev.weft.fabric.platform.Platform;
import dev.weft.junit.script.Parcel;
import dev.weft.junit.script.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
    InputStream lifeline = System.in;
    System.setIn(InputStream.nullInputStream());
    // A thread of the application's that reads would keep a deadlock from being proven.
    Platform.system().startThread("weft-lifeline", () -> dieWithTheTest(lifeline, desk));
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

  /** The kernel closes the pipe however the test's JVM ends. */
  private static void dieWithTheTest(InputStream lifeline, Desk desk) {
    try {
      lifeline.transferTo(OutputStream.nullOutputStream());
      desk.remove();
    } catch (IOException raced) {
      // The last rank to die finds the directory at rest.
    } finally {
      endChildren();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void endChildren() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }
}
