package dev.weft.tests.ranks;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.AotCaches;
import dev.weft.tests.Command;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mpi.MPI;

/** A job that does a little of what most test jobs do, so that their ranks can have a cache. */
final class Rehearsal {
  /** A larger heap, as on a large machine, would have references too wide for the cache. */
  private static final String HEAP = "-Xmx4g";

  private Rehearsal() {}

  /** Apart from the rest, which the ranks load. */
  static final class Cache {
    /** The cache and the class path that it was made for, or nothing. */
    static final List<String> OPTIONS = AotCaches.make(Rehearsal::share);

    private Cache() {}
  }

  /**
   * The first JVM of a run makes the cache, and the others find that nothing has been built since.
   */
  private static List<String> share() {
    // Only classes from jars are cached, and a directory on the class path must be empty.
    Path jar = AotCaches.file("tests.jar");
    Path cache = AotCaches.file("rank.aot");
    Path stamp = AotCaches.file("stamp");
    String classPath = jar + File.pathSeparator + Job.ASSERTIONS;
    try (FileChannel file = FileChannel.open(AotCaches.file("lock"), CREATE, WRITE);
        var _ = file.lock()) {
      String script =
          "{ find \"$@\" -type f -printf '%p %T@\\n'; cat \"$JAVA_HOME/release\"; } | cksum";
      List<String> inputs = List.of((Job.library() + ":" + Job.CLASS_PATH).split(":"));
      String sum = Command.of("sh", "-c", script, "sh", inputs).run().expect(0).stdout();
      if (!Files.exists(stamp) || !Files.readString(stamp).equals(sum)) {
        Files.deleteIfExists(stamp);
        record(jar, classPath, cache);
        Files.writeString(stamp, sum);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // With this mode a rank that cannot use the cache says so and fails.
    return List.of(HEAP, "-XX:AOTMode=on", "-XX:AOTCache=" + cache, "-cp", classPath);
  }

  private static void record(Path jar, String classPath, Path cache) {
    Path empty = AotCaches.file("empty");
    Path tool = Path.of(System.getProperty("java.home"), "bin", "jar");
    Command.of(tool, "-c0f", jar, "-C", Job.TEST_CLASSES, ".").run().expect(0);
    Command.of("mkdir", "-p", empty).run().expect(0);
    List<String> program =
        List.of(Job.QUICK_START, HEAP, "-cp", classPath, Rehearsal.class.getName());
    String output = "-XX:AOTCacheOutput=" + cache;
    Command.mpirun(
            List.of("-n", 1, "java", output), program,
            List.of(":", "-n", 1, "java"), program,
            List.of(":", "-n", 1, "-x", "WEFT_TRANSPORT=tcp", "java"), program)
        .env("WEFT_STALL_SECONDS", 1)
        .in(empty)
        .run()
        .expect(0);
  }

  public static void main(String[] args) throws InterruptedException {
    MPI.Init(args);
    Api api = new DialectApi(MPI.COMM_WORLD);
    exchange(api);
    // A stall, whose report takes the same code as that of a deadlock.
    if (api.rank() == 2) {
      Thread.sleep(Duration.ofSeconds(2));
      MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 0, 0);
    } else if (api.rank() == 0) {
      MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 2, 0);
    }
    api.barrier();
    MPI.Finalize();
  }

  private static void exchange(Api api) {
    int next = (api.rank() + 1) % api.size();
    int previous = (api.rank() + api.size() - 1) % api.size();
    for (Memory kind : Memory.WRITABLE) {
      for (int count : List.of(1, 20_000)) {
        Block sent = kind.holding(api, Type.INT, Type.INT.random(0, count));
        Block received = kind.holding(api, Type.INT, Type.INT.random(1, count));
        api.sendRecv(sent, next, received, previous);
        assertThat(received.values()).isEqualTo(sent.values());
        api.allReduce(sent, received, Combine.MAX);
      }
    }
  }
}
