package dev.weft.tests.networks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectIteration;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Runs the tests of the fabric's contract on the transport that the property {@code
 * weft-test.network} names, and prints how many passed. Its arguments are the simple names of the
 * classes, if not all. It must run in a network namespace or a guest.
 */
final class Suite {
  private static final List<String> OF_THE_API =
      List.of(
          "MessagesTest",
          "ProbesTest",
          "CompletionsTest",
          "WaitingTest",
          "EventLoopsTest",
          "CrowdsTest",
          "RemoteMemoryTest",
          "DenialsTest",
          "ReachabilityTest",
          "EndingsTest");

  private static final List<String> WITH_THE_SMALLEST_SIZES =
      List.of("MessagesTest", "WaitingTest", "RemoteMemoryTest", "EndingsTest");

  private Suite() {}

  public static void main(String[] names) throws ClassNotFoundException {
    Map<String, List<DiscoverySelector>> parts = new LinkedHashMap<>();
    // First, since it must see the process before any library has.
    parts.put("SignalChecks", List.of(selectClass(SignalChecks.class)));
    parts.put("MemoryChecks", List.of(selectClass(MemoryChecks.class)));
    int roomy = index("dev.weft.fabric.Wiring", "TCP");
    int smallest = index("dev.weft.fabric.Wiring", "SMALLEST_TCP");
    for (String name : OF_THE_API) {
      parts.put(name, List.of(selectIteration(selectClass("dev.weft.fabric." + name), roomy)));
    }
    for (String name : WITH_THE_SMALLEST_SIZES) {
      parts.put(
          name + "-smallest",
          List.of(selectIteration(selectClass("dev.weft.fabric." + name), smallest)));
    }
    int way = index("dev.weft.tests.transports.Way", "TCP");
    parts.put(
        "KilledPeerTest",
        List.of(selectIteration(selectClass("dev.weft.tests.transports.KilledPeerTest"), way)));
    Class<?> stopped = Class.forName("dev.weft.tests.transports.StoppedPeerTest");
    parts.put(
        "StoppedPeerTest",
        Stream.of(stopped.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(ParameterizedTest.class))
            .<DiscoverySelector>map(method -> selectIteration(selectMethod(stopped, method), way))
            .toList());
    boolean passed = true;
    for (String name : names.length == 0 ? parts.keySet() : List.of(names)) {
      passed &= run(name, parts.get(name));
    }
    System.exit(passed ? 0 : 1);
  }

  private static int index(String enumeration, String constant) throws ClassNotFoundException {
    List<String> all =
        Stream.of(Class.forName(enumeration).getEnumConstants()).map(Object::toString).toList();
    return all.indexOf(constant);
  }

  private static boolean run(String name, List<DiscoverySelector> tests) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(tests)
                .configurationParameter("junit.jupiter.execution.timeout.default", "10 m")
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    System.out.printf(
        "%s: %d of %d passed in %d ms%n",
        name,
        summary.getTestsSucceededCount(),
        summary.getTestsFoundCount(),
        summary.getTimeFinished() - summary.getTimeStarted());
    summary.printFailuresTo(new PrintWriter(System.out, true, UTF_8), 12);
    return summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0;
  }
}
