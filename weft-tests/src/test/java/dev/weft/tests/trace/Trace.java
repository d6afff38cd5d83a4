package dev.weft.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A trace as a viewer reads it. Reading fails unless it is strict JSON whose slices nest. */
record Trace(List<JsonNode> events, List<Slice> slices) {
  /** Times are in nanoseconds. One that never ended lasts for ever. */
  record Slice(
      String process,
      String thread,
      String category,
      String name,
      long start,
      long end,
      JsonNode args) {
    boolean hasEnded() {
      return end != Long.MAX_VALUE;
    }

    String arg(String key) {
      return args.path(key).asText();
    }
  }

  static Trace read(Path file) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    new ObjectMapper()
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
        .readTree(file.toFile())
        .forEach(events::add);
    assertThat(events.getFirst().at("/args/version").asInt()).isEqualTo(1);
    Map<String, String> names = new HashMap<>();
    Map<String, Deque<JsonNode>> open = new HashMap<>();
    List<Slice> slices = new ArrayList<>();
    for (JsonNode event : events.stream().sorted(Comparator.comparingLong(Trace::time)).toList()) {
      Deque<JsonNode> stack = open.computeIfAbsent(track(event), _ -> new ArrayDeque<>());
      switch (event.get("ph").asText()) {
        case "M" ->
            names.put(event.get("name").asText() + track(event), event.at("/args/name").asText());
        case "X" -> slices.add(slice(event, time(event) + nanos(event.get("dur")), names));
        case "i" -> slices.add(slice(event, time(event), names));
        case "B", "b" -> stack.push(event);
        case "E", "e" -> {
          assertThat(stack.element().get("name")).isEqualTo(event.get("name"));
          slices.add(slice(stack.pop(), time(event), names));
        }
        default -> assertThat(event.get("ph").asText()).isEqualTo("C");
      }
    }
    open.values()
        .forEach(stack -> stack.forEach(it -> slices.add(slice(it, Long.MAX_VALUE, names))));
    slices.sort(Comparator.comparingLong(Slice::start));
    return new Trace(events, slices);
  }

  private static String track(JsonNode event) {
    return event.get("pid") + "/" + event.get("tid") + event.at("/id2/local").asText();
  }

  private static Slice slice(JsonNode event, long end, Map<String, String> names) {
    return new Slice(
        names.get("process_name" + event.get("pid") + "/" + event.get("pid")),
        names.getOrDefault("thread_name" + track(event), ""),
        event.path("cat").asText(),
        event.get("name").asText(),
        time(event),
        end,
        event.get("args"));
  }

  static long time(JsonNode event) {
    return nanos(event.path("ts"));
  }

  private static long nanos(JsonNode micros) {
    return Math.round(micros.asDouble() * 1000);
  }

  List<Slice> of(String process, String category) {
    return slices.stream()
        .filter(it -> it.process.equals(process) && it.category.equals(category))
        .toList();
  }
}
