package dev.weft.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Fresh jobs of one shape, one for each stack, which take short turns at each case. They then see
 * the same machine, which they would not if one ran after the other.
 */
final class Round {
  private static final double TURN_SECONDS = 0.025;

  /** 20,000 messages. */
  private static final int EARLY_ROUND_TRIPS = 10_000;

  private static final Work MIXTURE = new Work("mixture", 0, /* array= */ false, 1);

  private final List<Case> cases;
  private final Shape shape;
  private final double seconds;
  private final Results results;

  Round(List<Case> cases, double seconds, Results results) {
    this.cases = cases;
    this.shape = cases.getFirst().shape();
    this.seconds = seconds;
    this.results = results;
  }

  void run(List<Stack> stacks, Path directory) throws IOException {
    List<Stack> needed = stacks.stream().filter(it -> cases.stream().anyMatch(it::runs)).toList();
    startAndMeasure(needed, new ArrayList<>(), directory);
  }

  /** Each job is a resource of its own, so that all are ended whichever of them fails. */
  private void startAndMeasure(List<Stack> stacks, List<RunningJob> jobs, Path directory)
      throws IOException {
    if (jobs.size() == stacks.size()) {
      for (Case measured : cases) {
        measure(measured, jobs.stream().filter(job -> job.stack().runs(measured)).toList());
      }
      return;
    }
    try (RunningJob job = new RunningJob(stacks.get(jobs.size()), shape, directory)) {
      jobs.add(job);
      if (shape == Shape.FRESH) {
        measureEarly(cases.getFirst(), job);
      } else if (shape == Shape.MIXED) {
        job.turn(MIXTURE, 0, warmUpSeconds(job));
      } else if (job.stack().runs(cases.getFirst())) {
        // The first case has the whole library to compile.
        job.turn(job.stack().workFor(cases.getFirst()), 0, warmUpSeconds(job));
      }
      startAndMeasure(stacks, jobs, directory);
    }
  }

  private void measureEarly(Case measured, RunningJob job) throws IOException {
    double early = job.turn(measured.work(), EARLY_ROUND_TRIPS, 0);
    job.turn(measured.work(), 0, warmUpSeconds(job));
    results.addEarly(measured, job.stack(), early, job.turn(measured.work(), 0, seconds));
  }

  private void measure(Case measured, List<RunningJob> jobs) throws IOException {
    if (shape == Shape.FRESH) {
      return;
    }
    Map<Stack, List<Double>> turns = new LinkedHashMap<>();
    for (RunningJob job : jobs) {
      // In two turns, because the end of a turn is code that has to be compiled too.
      job.turn(job.stack().workFor(measured), 0, warmUpSeconds(job) / 2);
      job.turn(job.stack().workFor(measured), 0, warmUpSeconds(job) / 2);
    }
    List<RunningJob> order = new ArrayList<>(jobs);
    int cycles = Math.max(1, (int) (seconds / TURN_SECONDS));
    for (int cycle = 0; cycle < cycles; cycle++) {
      for (RunningJob job : order) {
        double nanos = job.turn(job.stack().workFor(measured), 0, seconds / cycles);
        turns.computeIfAbsent(job.stack(), _ -> new ArrayList<>()).add(nanos);
      }
      Collections.reverse(order);
    }
    results.add(measured, turns);
  }

  /** The ranks' JIT compilers share the cores, so they take longer the more ranks there are. */
  private double warmUpSeconds(RunningJob job) {
    boolean java = job.stack().command().apply(shape).contains(Bench.RANK_CLASS);
    return java ? 3 * shape.ranks() * seconds : seconds / 5;
  }
}
