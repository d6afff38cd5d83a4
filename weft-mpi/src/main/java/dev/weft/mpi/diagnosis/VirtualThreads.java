package dev.weft.mpi.diagnosis;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.weft.mpi.report.Stack;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The virtual threads, which the JVM lists only in a thread dump, and that only to a file. */
final class VirtualThreads {
  private static final String CARRIERS = "CarrierThreads";

  /** Such as: #36 "name" virtual WAITING 2026-01-01T00:00:00Z. */
  private static final String HEAD = "#(\\d+) \"(.*)\" (virtual )?([A-Z_]+) \\S+";

  /** Such as: at java.base/java.lang.Thread.sleep(Thread.java:538). */
  private static final String FRAME =
      "\\s+at (?:(?:[^/]*/)??([^/@]*)(?:@[^/]*)?/)?([^/]+)\\.([^.(]+)\\(([^:]*)(?::(\\d+))?\\)";

  private VirtualThreads() {}

  static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  /** False only if this JVM has never started one, which spares most programs the dump. */
  static boolean mayExist(Thread[] platformThreads) {
    ThreadGroup[] groups = new ThreadGroup[256];
    int count = rootGroup().enumerate(groups);
    return count == groups.length
        || Arrays.stream(groups, 0, count).anyMatch(group -> CARRIERS.equals(group.getName()))
        || Arrays.stream(platformThreads)
            .anyMatch(thread -> thread.getName().startsWith("VirtualThread"));
  }

  static boolean isCarrier(Thread thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  /** Whether a platform thread is there for the sake of virtual ones. */
  static boolean serves(Thread thread) {
    return isCarrier(thread) || thread.getName().endsWith("-delayScheduler");
  }

  /** All but these, and but the JDK's own. Fails if it cannot be sure to have them all. */
  static List<Stack> stacks(Set<Thread> except) throws IOException {
    if ("false".equalsIgnoreCase(System.getProperty("jdk.trackAllThreads"))) {
      throw new IOException("the JVM does not track its virtual threads");
    }
    Path directory = Files.createTempDirectory("threads-");
    Path file = directory.resolve("dump").toAbsolutePath();
    try {
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
      try (BufferedReader lines = Files.newBufferedReader(file)) {
        return parse(lines, except.stream().map(Thread::threadId).collect(Collectors.toSet()));
      }
    } finally {
      Files.deleteIfExists(file);
      Files.delete(directory);
    }
  }

  private static List<Stack> parse(BufferedReader lines, Set<Long> except) throws IOException {
    Pattern heads = Pattern.compile(HEAD);
    Pattern framePattern = Pattern.compile(FRAME);
    List<Stack> stacks = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (String line; (line = lines.readLine()) != null; ) {
      Matcher head = heads.matcher(line);
      if (head.matches()) {
        if (head.group(3) == null || except.contains(Long.valueOf(head.group(1)))) {
          continue;
        }
        StackTraceElement[] frames = frames(lines, framePattern);
        boolean isPoller =
            Arrays.stream(frames).anyMatch(frame -> frame.getMethodName().equals("subPollerLoop"));
        // There may be millions, of few kinds.
        if (!isPoller && seen.add(List.of(head.group(4), List.of(frames)))) {
          stacks.add(
              Stacks.of(
                  head.group(2),
                  Thread.State.valueOf(head.group(4)),
                  frames,
                  /* isSuspended= */ false));
        }
      } else if (line.startsWith("#")) {
        throw new IOException("the thread dump has an unknown format");
      }
    }
    return stacks;
  }

  private static StackTraceElement[] frames(BufferedReader lines, Pattern pattern)
      throws IOException {
    List<StackTraceElement> frames = new ArrayList<>();
    for (String line; (line = lines.readLine()) != null && !line.isEmpty(); ) {
      Matcher frame = pattern.matcher(line);
      if (frame.matches()) {
        int number = frame.group(5) == null ? -1 : Integer.parseInt(frame.group(5));
        frames.add(
            new StackTraceElement(
                null,
                frame.group(1),
                null,
                frame.group(2),
                frame.group(3),
                frame.group(4),
                number));
      }
    }
    return frames.toArray(StackTraceElement[]::new);
  }
}
