package dev.weft.tests.inspect;

import static dev.weft.tests.inspect.Inspected.at;
import static dev.weft.tests.inspect.Inspected.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The three forms of the report, of one job whose ranks are each in another state. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Light
class ReportTest {
  private static final String SHOWN = "'a\"b\\N\\\\u000a\\u001b[2J<b>&lt;\\u202e\u00e9$(x)'}\\'";

  private JsonObject json;
  private String rawJson;
  private String text;
  private String dot;

  @BeforeAll
  void inspect(@TempDir Path tmp) {
    try (Inspected job = Inspected.start(tmp, 6, "", "tangle")) {
      json = job.await("running", "waiting", "waiting", "waiting", "exited", "closed");
      rawJson = job.show("--json");
      text = job.show();
      dot = job.show("--dot");
    }
  }

  @Test
  void theFirstLineSaysWhoIsWaitedFor() {
    assertThat(text.lines().findFirst().orElseThrow())
        .matches("nothing has moved for [\\d.]+ s; ranks 1-3 wait for rank 0");
    assertThat(text)
        .contains("If that is a surprise: rank 2 holds an unreceived message from rank 0");
  }

  @Test
  void theTableHasEachRanksStateAndLine() {
    assertThat(text.replaceAll("Subjects.java:\\d+", "LINE").replaceAll(" +", " "))
        .contains(
            " rank 0 LINE reading standard input\n",
            " rank 1 LINE recv from rank 0, tag 8, on " + SHOWN + "\n",
            " rank 2 LINE recvInt from any rank, any tag, on " + SHOWN + "\n",
            " rank 3 LINE awaitAny: receive from rank 0, tag 1, on world; or receive from rank 1,",
            " rank 4 exited with status 0\n",
            " rank 5 session closed\n");
  }

  private String section(String title) {
    return Arrays.stream(text.split("\n\n", -1))
        .filter(it -> it.startsWith(title))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theDetailsAreCutShortWithACount() {
    assertThat(section("Traffic")).containsPattern("ranks 0-3  no frame for \\d");
    assertThat(section("Pending"))
        .contains("rank 0  send to rank 3, tag 9, on world (1,048,576 ints)");
    assertThat(section("Unexpected"))
        .contains("rank 2  message from rank 0, tag 0, on world (1 int)", "and 296 more");
    assertThat(section("Credits")).containsPattern("at least \\d+ KiB with each");
    assertThat(section("Last operations"))
        .contains("collectives on " + SHOWN + ", up to #1, barrier", "send to rank 2, tag 299,");
    assertThat(text.lines()).hasSizeLessThan(90);
  }

  @Test
  void stacksStartAtTheProgramsCall() {
    assertThat(section("Stacks"))
        .containsPattern(
            "rank 1, thread 'main': in recv\n +at dev.weft.mpi.\\w+.recv.*\n +at .*Subjects.tangle")
        .contains("rank 0, thread " + SHOWN)
        .doesNotContain("dev.weft.fabric", "weft-");
  }

  @Test
  void theProgramsTextSteersNoTerminal() {
    assertThat(List.of(text, dot, rawJson))
        .noneMatch(it -> it.contains("\033") || it.contains("\u202e"));
    assertThat(rawJson).isASCII();
  }

  @Test
  void jsonHasTheProgramsTextUnchanged() {
    assertThat(at(json, "ranks.1.answer.unexpected.0.communicator").getAsString())
        .isEqualTo(Subjects.HOSTILE);
    assertThat(strings(json.getAsJsonArray("stacks"), "threads.0")).contains(Subjects.HOSTILE);
  }

  @Test
  void jsonHasTheDocumentedValues() {
    assertThat(at(json, "version").getAsInt()).isEqualTo(1);
    assertThat(at(json, "command").toString()).endsWith("Subjects\",\"tangle\"]");
    assertIs(
        "ranks.4",
        "{job:1,rank:4,host:null,state:exited,reason:'exited with status 0',exitStatus:0,answer:null}");
    assertIs(
        "ranks.0.answer.pending",
        "[{kind:send,partOf:point-to-point,communicator:world,peer:{job:1,rank:3},tag:9,bytes:4194304,"
            + "text:'send to rank 3, tag 9, on world (1,048,576 ints)'}]");
    assertIs("ranks.1.answer.waits.0.needs", "[[{job:1,rank:0}]]");
    assertIs("ranks.2.answer.waits.0.needs", "[[{job:1,rank:0},{job:1,rank:1},{job:1,rank:3}]]");
    assertIs("ranks.2.answer.waits.0.operations.0.peer", "null");
    assertIs("ranks.2.answer.waits.0.operations.0.tag", "null");
    assertIs("ranks.2.answer.unexpectedCount", "300");
    assertIs("ranks.3.answer.waits.0.needs", "[[{job:1,rank:0},{job:1,rank:1}]]");
    assertIs("ranks.3.answer.waits.0.mode", "blocked");
  }

  private void assertIs(String path, String expected) {
    assertThat(at(json, path)).as(path).isEqualTo(JsonParser.parseString(expected));
  }

  @Test
  void theManualNamesEveryKeyOfTheJson() throws IOException {
    Set<String> keys = new TreeSet<>();
    addKeys(json, keys);
    assertThat(Files.readString(Command.HOME.resolve("docs/inspect.md"))).contains(keys);
  }

  private static void addKeys(JsonElement element, Set<String> keys) {
    if (element.isJsonArray()) {
      element.getAsJsonArray().forEach(it -> addKeys(it, keys));
    } else if (element.isJsonObject()) {
      for (Map.Entry<String, JsonElement> entry : element.getAsJsonObject().entrySet()) {
        keys.add("`" + entry.getKey() + "`");
        addKeys(entry.getValue(), keys);
      }
    }
  }

  @Test
  void theGraphHasOrEdgesForAWildcardAndForAwaitAny() {
    assertThat(dot.lines().filter(line -> line.contains(" -> ")).map(String::strip))
        .containsExactlyInAnyOrder(
            "job1_rank1 -> job1_rank0;",
            "job1_rank2 -> any0;",
            "any0 -> job1_rank0 [style=dashed];",
            "any0 -> job1_rank1 [style=dashed];",
            "any0 -> job1_rank3 [style=dashed];",
            "job1_rank3 -> any1;",
            "any1 -> job1_rank0 [style=dashed];",
            "any1 -> job1_rank1 [style=dashed];");
    assertThat(dot).containsPattern("job1_rank0 \\[.*reading standard input.*palegreen");
  }

  @Test
  void graphvizDrawsTheProgramsTextAsItIs() {
    assumeTrue(
        System.getenv("CI") != null
            || Command.of("sh", "-c", "command -v dot").run().status() == 0);
    Result drawn = Command.of("dot", "-Tjson").stdin(dot).run().expect(0);
    assertThat(drawn.stderr()).isEmpty();
    JsonElement nodes = at(JsonParser.parseString(drawn.stdout()), "objects");
    assertThat(nodes.getAsJsonArray()).hasSize(8);
    assertThat(
            at(nodes, "1._ldraw_").getAsJsonArray().asList().stream()
                .filter(step -> step.getAsJsonObject().has("text"))
                .map(step -> at(step, "text").getAsString().replaceFirst(".*java:\\d+: ", "")))
        .containsExactly("rank 1", "recv from rank 0, tag 8, on " + SHOWN);
  }
}
