package dev.weft.cli.job;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.inspect.Journal;
import dev.weft.cli.site.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Starts spawned jobs, and watches each until all of its ranks are opening their sessions. Up to
 * then a failure ends only that job, and goes to the rank that asked for it. From then on its ranks
 * are the referee's, like the first ones. Runs on the thread that supervises.
 */
final class Births {
  private static final class Birth {
    final Event.Requested request;
    int fenced;
    int running;
    @Nullable String failure;

    Birth(Event.Requested request) {
      this.request = request;
    }
  }

  private final Family family;
  private final Ranks ranks;
  private final Referee referee;
  private final Journal journal;
  private final List<Birth> births = new ArrayList<>();

  Births(Family family, Ranks ranks, Referee referee, Journal journal) {
    this.family = family;
    this.ranks = ranks;
    this.referee = referee;
    this.journal = journal;
  }

  /** Returns whether the event was about a birth, and so is none of the referee's business. */
  boolean takes(Event event) {
    if (event instanceof Event.Requested request) {
      start(new Birth(request));
      return true;
    }
    for (Birth birth : births) {
      if (event instanceof Event.OfRank it && birth.request.cohort().has(it.process())) {
        observe(birth, it);
        settle(birth);
        return true;
      }
    }
    return false;
  }

  private void start(Birth birth) {
    births.add(birth);
    Cohort cohort = birth.request.cohort();
    cohort.enter(journal, family);
    try {
      for (Launch launch : ranks.launches(cohort)) {
        ranks.start(launch);
        birth.running++;
      }
    } catch (LaunchException failure) {
      fail(birth, String.valueOf(failure.getMessage()));
    }
    settle(birth);
  }

  private void observe(Birth birth, Event.OfRank event) {
    String name = family.nameOf(event.process());
    switch (event) {
      case Event.Fenced _ -> birth.fenced++;
      case Event.Aborted(_, _, String cause) -> fail(birth, name + " " + cause);
      case Event.Disconnected _ -> fail(birth, name + " left while it was opening its session");
      case Event.Exited(int process, int status) -> {
        birth.running--;
        String how = Verdict.exited(process, status).sentences(family::nameOf).getFirst();
        fail(birth, how + " before its session was open (Session.open or MPI.Init)");
      }
      case Event.Lost(_, String cause) -> {
        birth.running--;
        fail(birth, name + " " + cause);
      }
      case Event.Joined _, Event.Finalized _, Event.Suspected _ -> {}
    }
  }

  private void fail(Birth birth, String cause) {
    if (birth.failure == null) {
      birth.failure = cause;
      ranks.kill(birth.request.cohort());
    }
  }

  private void settle(Birth birth) {
    Cohort cohort = birth.request.cohort();
    if (birth.failure == null && birth.fenced == cohort.size()) {
      referee.adopt(cohort.firstProcess(), cohort.size());
    } else if (birth.failure != null && birth.running == 0) {
      family.remove(cohort.number());
      journal.failed(cohort.number());
    } else {
      return;
    }
    births.remove(birth);
    birth.request.outcome().accept(Optional.ofNullable(birth.failure));
  }
}
