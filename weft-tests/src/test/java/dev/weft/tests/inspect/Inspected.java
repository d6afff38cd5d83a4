package dev.weft.tests.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.weft.mpi.report.Inquiry;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A running job of {@link Subjects}, with a TMPDIR in which there is no other test's job. */
record Inspected(Running running, Path tmp) implements AutoCloseable {
  static Command command(Path tmp, int ranks, String flags, String subject) {
    return Job.ofNewApi(ranks)
        .with((Job.QUICK_START + " " + flags).strip())
        .command(Subjects.class, subject)
        .env("TMPDIR", tmp)
        .timeout(Duration.ofSeconds(110));
  }

  static Inspected start(Path tmp, int ranks, String flags, String subject) {
    Running running = command(tmp, ranks, flags, subject).start();
    running.awaitStdout(text -> text.contains(Subjects.READY));
    return new Inspected(running, tmp);
  }

  static Command inspect(Path tmp, Object... words) {
    return Command.weft("inspect", "--interval", "0.1", List.of(words))
        .env("TMPDIR", tmp)
        .env("LC_ALL", "C.UTF-8");
  }

  String show(Object... flags) {
    return inspect(tmp, Stream.concat(Stream.of(running.pid()), Stream.of(flags)).toArray())
        .run()
        .expect(0)
        .stdout();
  }

  JsonObject json() {
    return JsonParser.parseString(show("--json")).getAsJsonObject();
  }

  /** Inspects until the job has come to rest with its ranks in these states. */
  JsonObject await(String... states) {
    return await(
        json ->
            strings(json.getAsJsonArray("ranks"), "state").equals(List.of(states))
                && !json.get("moving").toString().equals("true"));
  }

  JsonObject await(Predicate<JsonObject> wanted) {
    long endNanos = System.nanoTime() + Duration.ofSeconds(40).toNanos();
    JsonObject json = json();
    while (!wanted.test(json)) {
      assertThat(endNanos - System.nanoTime())
          .as("time left for a change from %s", json)
          .isPositive();
      json = json();
    }
    return json;
  }

  static List<String> strings(JsonArray objects, String key) {
    return objects.asList().stream().map(it -> at(it, key).getAsString()).toList();
  }

  /** Follows a path such as "ranks.0.state". */
  static JsonElement at(JsonElement root, String path) {
    JsonElement element = root;
    for (String step : path.split("\\.", -1)) {
      element =
          element.isJsonArray()
              ? element.getAsJsonArray().get(Integer.parseInt(step))
              : element.getAsJsonObject().get(step);
    }
    return element;
  }

  Path directory() throws IOException {
    try (Stream<Path> entries = Files.list(tmp)) {
      return entries.filter(it -> Files.exists(it.resolve("control"))).findFirst().orElseThrow();
    }
  }

  /** Connects to a rank of the first job, as {@code weft inspect} does. */
  SocketChannel connect(int rank) throws IOException {
    return SocketChannel.open(UnixDomainSocketAddress.of(Inquiry.socket(directory(), 1, rank)));
  }

  Result finish() {
    running.finishInput(new byte[1]);
    return running.await();
  }

  @Override
  public void close() {
    running.close();
  }
}
