package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.inspect.Relay;
import dev.weft.cli.output.Console;
import dev.weft.cli.place.HostName;
import dev.weft.cli.remote.RemoteSite;
import dev.weft.cli.site.Janitor;
import dev.weft.cli.site.LocalSite;
import dev.weft.cli.site.Processes;
import dev.weft.cli.site.Site;
import dev.weft.fabric.settings.Setting;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The hosts of a launcher's jobs. Each is reached when it is first needed. Any thread may call it.
 */
final class Sites implements AutoCloseable {
  /** How long hosts may take to get ready before the user is told which are awaited. */
  private static final int QUIET_SECONDS = 30;

  private static final Duration GOODBYE = Duration.ofSeconds(2);
  private static final Duration LAST_WORDS = Duration.ofMillis(200);
  private static final int MOST_NAMES = 8;
  private static final int MOST_LINES = 10;

  /** Something to do on a host. */
  interface Task {
    void run(HostName host, Site site) throws InterruptedException;
  }

  private final JobSpec spec;
  private final List<HostName> hosts;
  private final Janitor janitor;
  private final Console console;
  private final RemoteSite.Services services;
  private final LocalSite local;
  private final Map<HostName, Site> reached = new ConcurrentHashMap<>();

  /** Held while a host is being reached. */
  private final Map<HostName, Object> turns = new ConcurrentHashMap<>();

  private final List<RemoteSite> remotes = new ArrayList<>();

  /** The hosts that have been told to end their ranks, and have not answered. */
  private final Set<HostName> ending = ConcurrentHashMap.newKeySet();

  private boolean isClosed;

  Sites(JobSpec spec, Janitor janitor, Console console, RemoteSite.Services services) {
    this.spec = spec;
    this.janitor = janitor;
    this.console = console;
    this.services = services;
    hosts = spec.hosts();
    local = new LocalSite(new Processes(janitor, spec.pinning(), services), console);
    reached.put(HostName.HERE, local);
    if (!hosts.equals(List.of(HostName.HERE))) {
      // An ssh that is still trying would not notice that the launcher has gone.
      Runtime.getRuntime().addShutdownHook(new Thread(this::dropUnreached));
    }
  }

  /** One that {@link #each} has reached. */
  Site on(HostName host) {
    return Objects.requireNonNull(reached.get(host));
  }

  /**
   * Does something on several hosts at once.
   *
   * @throws LaunchException if it fails anywhere, with a line for each cause
   */
  void each(Collection<HostName> chosen, Task task) throws InterruptedException {
    if (hosts.equals(List.of(HostName.HERE))) {
      for (HostName host : chosen) {
        task.run(host, local);
      }
      return;
    }
    Map<HostName, LaunchException> failures = new ConcurrentHashMap<>();
    Map<HostName, Thread> threads = new LinkedHashMap<>();
    for (HostName host : chosen) {
      threads.put(
          host, inBackground(() -> attempt(host, task).ifPresent(it -> failures.put(host, it))));
    }
    long quietEndNanos = System.nanoTime() + SECONDS.toNanos(QUIET_SECONDS);
    for (Thread thread : threads.values()) {
      if (!thread.join(Duration.ofNanos(quietEndNanos - System.nanoTime()))) {
        List<HostName> late =
            threads.entrySet().stream()
                .filter(it -> it.getValue().isAlive())
                .map(Map.Entry::getKey)
                .toList();
        console.note("still waiting for " + named(late) + " to get ready");
        break;
      }
    }
    for (Thread thread : threads.values()) {
      thread.join();
    }
    if (!failures.isEmpty()) {
      throw summary(chosen.stream().filter(failures::containsKey).toList(), failures);
    }
  }

  private static Thread inBackground(Runnable task) {
    return Thread.ofPlatform().daemon().name("weft-site").start(task);
  }

  private Optional<LaunchException> attempt(HostName host, Task task) {
    try {
      task.run(host, reach(host));
      return Optional.empty();
    } catch (LaunchException failure) {
      return Optional.of(failure);
    } catch (IOException | InterruptedException | RuntimeException | Error failure) {
      return Optional.of(LaunchException.failure(failure.toString()));
    }
  }

  private Site reach(HostName host) throws IOException, InterruptedException {
    synchronized (turns.computeIfAbsent(host, _ -> new Object())) {
      if (!reached.containsKey(host)) {
        RemoteSite site = dial(host);
        try {
          site.connect(spec.pinning());
          Relay.listen(janitor.directory().relay(hosts.indexOf(host)), site::inquire);
          reached.put(host, site);
        } finally {
          if (!reached.containsKey(host)) {
            site.close();
          }
        }
      }
      return on(host);
    }
  }

  private synchronized RemoteSite dial(HostName host) throws IOException {
    if (isClosed) {
      throw LaunchException.failure("the job has ended");
    }
    Duration patience = Duration.ofSeconds(spec.settings().number(Setting.HOST_TIMEOUT_SECONDS));
    remotes.add(new RemoteSite(host, spec.access(), patience, console, services));
    return remotes.getLast();
  }

  private static LaunchException summary(
      List<HostName> failed, Map<HostName, LaunchException> failures) {
    Map<String, List<HostName>> byCause = new LinkedHashMap<>();
    int status = Verdict.FAILURE;
    for (HostName host : failed) {
      LaunchException failure = Objects.requireNonNull(failures.get(host));
      byCause
          .computeIfAbsent(String.valueOf(failure.getMessage()), _ -> new ArrayList<>())
          .add(host);
      status = Math.max(status, failure.status());
    }
    List<String> lines = new ArrayList<>();
    byCause.forEach((cause, where) -> lines.add("cannot start on " + named(where) + ": " + cause));
    if (lines.size() > MOST_LINES) {
      lines.subList(MOST_LINES, lines.size()).clear();
      lines.add(failed.size() + " hosts have failed in all");
    }
    return new LaunchException(status, String.join("\n" + Console.PREFIX, lines));
  }

  private static String named(List<HostName> hosts) {
    String first = String.join(", ", hosts.stream().limit(MOST_NAMES).map(HostName::name).toList());
    return hosts.size() > MOST_NAMES
        ? first + " and " + (hosts.size() - MOST_NAMES) + " more"
        : first;
  }

  /** As {@link Site#end}, on all hosts at once. */
  void end(OptionalInt culprit) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    reached.forEach(
        (host, site) -> {
          if (site instanceof RemoteSite) {
            ending.add(host);
            threads.add(inBackground(() -> endQuietly(host, culprit)));
          }
        });
    local.end(culprit);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private void endQuietly(HostName host, OptionalInt culprit) {
    try {
      on(host).end(culprit);
      ending.remove(host);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** For a launcher that exits now. An ssh to a host that is cut off would outlive it. */
  synchronized void abandon() {
    List<HostName> silent = hosts.stream().filter(ending::contains).toList();
    remotes.forEach(RemoteSite::drop);
    if (!silent.isEmpty()) {
      // On a thread, since the reader of standard error may have stalled.
      Thread voice =
          inBackground(
              () ->
                  Console.print(
                      "interrupted by a signal, with no answer from "
                          + named(silent)
                          + "; a host that is cut off ends its ranks by itself"));
      try {
        voice.join(LAST_WORDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  boolean isLost(HostName host) {
    return reached.get(host) instanceof RemoteSite site && site.isLost();
  }

  private synchronized void dropUnreached() {
    isClosed = true;
    remotes.stream().filter(site -> !reached.containsValue(site)).forEach(RemoteSite::close);
  }

  /** Lets all agents go, and waits a moment for them to be gone. */
  @Override
  public void close() {
    List<RemoteSite> all;
    synchronized (this) {
      isClosed = true;
      all = List.copyOf(remotes);
    }
    all.forEach(RemoteSite::close);
    long deadlineNanos = System.nanoTime() + GOODBYE.toNanos();
    try {
      for (RemoteSite site : all) {
        site.awaitClosed(deadlineNanos);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
