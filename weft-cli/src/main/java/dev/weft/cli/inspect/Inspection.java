package dev.weft.cli.inspect;

import dev.weft.cli.inspect.Finding.Sample;
import dev.weft.cli.inspect.Finding.State;
import dev.weft.mpi.report.Names;
import dev.weft.mpi.report.Reports;
import dev.weft.mpi.report.Scene;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** What the ranks of a job have said, and what follows from it. */
public final class Inspection {
  private final Roster roster;
  private final Names names;
  private final SortedMap<Long, Finding> findings = new TreeMap<>();
  private final SortedMap<Long, Sample> samples = new TreeMap<>();
  private final Scene scene;

  Inspection(Roster roster, List<Finding> all) {
    this.roster = roster;
    names = roster.names();
    for (Finding finding : all) {
      long peer = roster.peerOf(finding.member());
      findings.put(peer, finding);
      finding.sample().ifPresent(sample -> samples.put(peer, sample));
    }
    scene = sceneWith(Finding::why);
  }

  private Scene sceneWith(Function<Finding, String> why) {
    Map<Long, String> absent = new HashMap<>();
    findings.forEach((peer, finding) -> absent.put(peer, why.apply(finding)));
    absent.keySet().removeAll(samples.keySet());
    return new Scene(samples.values().stream().map(Sample::statement).toList(), absent);
  }

  public String text() {
    return new TextReport(this).toString();
  }

  public String json() {
    return JsonReport.of(this);
  }

  public String dot() {
    return new WaitGraph(this).toString();
  }

  Roster roster() {
    return roster;
  }

  Names names() {
    return names;
  }

  Scene scene() {
    return scene;
  }

  /** By peer. */
  SortedMap<Long, Finding> findings() {
    return findings;
  }

  /** Of the ranks that have answered, by peer. */
  SortedMap<Long, Sample> samples() {
    return samples;
  }

  boolean isMoving() {
    return samples.values().stream().anyMatch(Sample::isMoving);
  }

  /** Whether anything moves, who waits for whom, and who does not answer, in one line. */
  String verdict() {
    StringJoiner line = new StringJoiner("; ");
    if (isMoving()) {
      line.add("the job is moving");
    } else if (!samples.isEmpty()) {
      long millis = samples.values().stream().mapToLong(Sample::quietMillis).min().orElseThrow();
      line.add("nothing has moved for " + Amounts.time(millis));
    }
    List<Long> held = held();
    if (!held.isEmpty()) {
      line.add(subject(held, "waits", "wait") + forWhom(held));
    } else if (!isMoving() && !samples.isEmpty()) {
      line.add("no rank waits for another");
    }
    List<Long> starting = inState(State.STARTING);
    if (!starting.isEmpty()) {
      line.add(subject(starting, "has", "have") + " not opened a session");
    }
    List<Long> silent = inState(State.SILENT);
    if (!silent.isEmpty()) {
      line.add(subject(silent, "does", "do") + " not answer");
    }
    return line.length() == 0 ? "no rank has its session open" : line.toString();
  }

  /** Sentences on why the ranks wait that are held up. */
  List<String> remarks() {
    List<Long> held = held();
    // The waits of ranks that move were seen at different instants, and would seem to form circles.
    if (held.isEmpty() || scene.downstream(held).stream().anyMatch(this::isMoving)) {
      return List.of();
    }
    Scene plain = sceneWith(it -> it.member().hasClosed() ? Scene.CLOSED : it.why());
    return Reports.explain(plain, held, names).stream()
        .map(remark -> Character.toUpperCase(remark.charAt(0)) + remark.substring(1))
        .toList();
  }

  /** The ranks that wait, and whose counters stand still. */
  private List<Long> held() {
    return peersThat(
        it ->
            it.sample().filter(s -> !s.isMoving() && !s.statement().waits().isEmpty()).isPresent());
  }

  private String forWhom(List<Long> held) {
    SortedSet<Long> awaited = new TreeSet<>();
    held.forEach(peer -> awaited.addAll(scene.awaited(Objects.requireNonNull(scene.of(peer)))));
    if (awaited.isEmpty()) {
      return "";
    }
    SortedSet<Long> others = new TreeSet<>(awaited);
    others.removeAll(Set.copyOf(held));
    if (others.size() < awaited.size()) {
      others.removeAll(Set.copyOf(peersThat(it -> it.state().hasGone())));
    }
    return " for "
        + (!others.isEmpty() ? names.of(others) : held.size() == 1 ? "itself" : "each other");
  }

  private boolean isMoving(long peer) {
    Sample sample = samples.get(peer);
    return sample != null && sample.isMoving();
  }

  private List<Long> inState(State state) {
    return peersThat(finding -> finding.state() == state);
  }

  private List<Long> peersThat(Predicate<Finding> test) {
    return findings.values().stream().filter(test).map(it -> roster.peerOf(it.member())).toList();
  }

  private String subject(List<Long> peers, String singular, String plural) {
    return names.of(peers) + " " + (peers.size() == 1 ? singular : plural);
  }
}
