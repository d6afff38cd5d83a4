package dev.weft.cli.program;

import com.sun.management.OperatingSystemMXBean;
import dev.weft.cli.host.Caches;
import dev.weft.cli.host.Installation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives a rank's JVM the ahead-of-time cache that fits it. A JVM that rejects a cache starts more
 * slowly than with none, or not at all, so an option that is not known to be harmless means none.
 */
final class RankCache {
  private static final Pattern HARMLESS =
      Pattern.compile(
          String.join(
              "|",
              "(?s)-D(?!java\\.|jdk\\.|sun\\.).*",
              "-Djava\\.(io\\.tmpdir|library\\.path|net\\.|awt\\.|util\\.logging\\.).*",
              "-(ea|da|enableassertions|disableassertions)(:.*)?",
              "-(cp|classpath|server|-disable-@files|-enable-native-access=ALL-UNNAMED)",
              "-(Xss|Xlog:|verbose:).*",
              "-XX:(TieredStopAtLevel|MaxDirectMemorySize|ActiveProcessorCount)=.*",
              "-XX:\\+Use(G1|Serial|Parallel)GC",
              "-XX:[+-](UseTransparentHugePages|AlwaysPreTouch|UsePerfData|UseNUMA)",
              "-XX:[+-](HeapDump|Exit)OnOutOfMemoryError"));

  private static final Pattern HEAP = Pattern.compile("-Xm([sx])([0-9]{1,12})([kKmMgG]?)");
  private static final Pattern SHARE = Pattern.compile("-XX:MaxRAMPercentage=([0-9]+(\\.[0-9]+)?)");

  /** A JVM does not start if the cache's objects do not fit its first heap. */
  private static final double LEAST_HEAP_BYTES = 16 << 20;

  /** References stop being compressed somewhere between these, depending on the collector. */
  private static final double NARROW_HEAP_BYTES = 31L << 30;

  private static final double WIDE_HEAP_BYTES = 32L << 30;

  private RankCache() {}

  /** The options to put first in a finished command for {@code java}. */
  static List<String> options(List<String> command, Map<String, String> environment) {
    Optional<Path> directory = Caches.directory();
    if (directory.isEmpty() || !isOwnJava(Path.of(command.getFirst()))) {
      return List.of();
    }
    JavaLine line = JavaLine.parse(command.subList(1, command.size()), Path.of(""));
    if (!line.last(JavaOptions.CLASS_PATH).orElse("").startsWith(Installation.corePath())) {
      return List.of();
    }
    // In the order in which the JVM reads them.
    List<String> options = new ArrayList<>();
    options.addAll(ArgumentFile.split(environment.getOrDefault("JAVA_TOOL_OPTIONS", "")));
    options.addAll(ArgumentFile.split(environment.getOrDefault("JDK_JAVA_OPTIONS", "")));
    line.options().forEach(option -> options.add(option.words().getFirst()));
    options.addAll(ArgumentFile.split(environment.getOrDefault("_JAVA_OPTIONS", "")));
    // Should the JVM reject it after all, it says nothing in the program's output.
    return choose(options, memoryBytes())
        .map(directory.get()::resolve)
        .map(cache -> List.of("-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off"))
        .orElse(List.of());
  }

  /** The name of the cache for a JVM with these options, on a machine with this much memory. */
  static Optional<String> choose(List<String> options, long memoryBytes) {
    double firstBytes = 0;
    double mostBytes = 0;
    double shareBytes = 0;
    for (String option : options) {
      Matcher heap = HEAP.matcher(option);
      Matcher share = SHARE.matcher(option);
      if (heap.matches() && bytes(heap) >= LEAST_HEAP_BYTES) {
        firstBytes = heap.group(1).equals("s") ? bytes(heap) : firstBytes;
        mostBytes = heap.group(1).equals("x") ? bytes(heap) : mostBytes;
      } else if (share.matches()) {
        shareBytes = Double.parseDouble(share.group(1)) / 100 * memoryBytes;
      } else if (!HARMLESS.matcher(option).matches()) {
        return Optional.empty();
      }
    }
    double heapBytes = Math.max(firstBytes, mostBytes > 0 ? mostBytes : shareBytes);
    if (heapBytes >= WIDE_HEAP_BYTES) {
      return Optional.of("wide-rank.aot");
    }
    return heapBytes >= LEAST_HEAP_BYTES && heapBytes <= NARROW_HEAP_BYTES
        ? Optional.of("rank.aot")
        : Optional.empty();
  }

  /**
   * This JVM's heap is about a quarter of it. To ask costs 25 ms, and matters only if it is large.
   */
  private static long memoryBytes() {
    long roughly = 4 * Runtime.getRuntime().maxMemory();
    return roughly < NARROW_HEAP_BYTES
        ? roughly
        : ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getTotalMemorySize();
  }

  private static double bytes(Matcher heap) {
    String unit = heap.group(3).toLowerCase(Locale.ROOT);
    int power = unit.isEmpty() ? 0 : "kmg".indexOf(unit) + 1;
    return Math.scalb(Double.parseDouble(heap.group(2)), 10 * power);
  }

  private static boolean isOwnJava(Path java) {
    try {
      return Files.isSameFile(java, Installation.jdkTool("java"));
    } catch (IOException gone) {
      return false;
    }
  }
}
