package dev.weft.mpi.foreign;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.Entropy;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.Recipe;
import dev.weft.mpi.file.FileAccess.Place;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A rank that Hydra, Open MPI's {@code mpirun} or {@code srun} started. */
final class ForeignBootstrap implements Bootstrap {
  private static final int SECRET_BYTES = 16;

  /**
   * How long a rank leaves it to the cause of its trouble, or to the launcher, to end the job. Open
   * MPI's takes two seconds over killing a rank.
   */
  private static final long HOLD_NANOS = 3_000_000_000L;

  /** A death has a witness at each power of two of distance, and they speak up in that order. */
  private static final long STAGGER_NANOS = 500_000_000;

  private static final String NEEDS_OWN_LAUNCHER =
      "that takes weft run, and another launcher has started this job";

  private final Pmi pmi;
  private final Place place;
  private final Platform platform;
  private final Exit exit;
  private final StartWatch start;
  private final Notes notes = new Notes();

  private ForeignBootstrap(Pmi pmi, Place place, Platform platform, Exit exit, StartWatch start) {
    this.pmi = pmi;
    this.place = place;
    this.platform = platform;
    this.exit = exit;
    this.start = start;
  }

  /** Returns once every rank has called it. If some cannot, it ends the job. */
  static Bootstrap join(Pmi pmi, long launcherPid, Settings settings, Platform platform)
      throws IOException {
    Exit exit = new Exit(pmi, platform);
    StartWatch start = new StartWatch(pmi.rank(), settings, platform, exit);
    SeatingPlan plan;
    try {
      if (settings.is(Setting.SURVIVE, "on")) {
        throw new IOException(Setting.SURVIVE.variable() + " is on, but " + NEEDS_OWN_LAUNCHER);
      }
      plan = SeatingPlan.agree(pmi);
    } catch (IOException failure) {
      exit.abort(1, "cannot join the job: " + failure.getMessage());
      throw failure;
    }
    Place place =
        new Place(
            plan.job(),
            pmi.rank(),
            pmi.size(),
            plan.crowded().get(pmi.rank()),
            launcherPid,
            plan.hosts(),
            new Lineage(Lineage.FIRST, plan.programs(), Optional.empty()));
    ForeignBootstrap bootstrap = new ForeignBootstrap(pmi, place, platform, exit, start);
    exit.rename(bootstrap.name(pmi.rank()));
    platform.atExit("weft-shutdown", exit::onShutdown);
    return bootstrap;
  }

  private String name(int rank) {
    String host = place.hosts().nameOfHost(rank);
    return "rank " + rank + (host.isEmpty() ? "" : " on " + host);
  }

  @Override
  public Place place() {
    return place;
  }

  @Override
  public boolean isLaunched() {
    return true;
  }

  @Override
  public boolean isForeign() {
    return true;
  }

  @Override
  public byte[] newSecret() throws IOException {
    return Entropy.bytes(SECRET_BYTES);
  }

  @Override
  public void put(String key, byte[] value) throws IOException {
    pmi.put(key, value);
  }

  /** There is one, which ends start-up. */
  @Override
  public void fence() throws IOException {
    notes.handIn(pmi);
    pmi.fence();
    start.stop();
    if (place.rank() == 0) {
      Notes.printAll(pmi);
    }
  }

  @Override
  public byte[] get(int job, int rank, String key) throws IOException {
    return pmi.get(rank, key);
  }

  @Override
  public int spawn(List<Recipe> recipes) throws IOException {
    throw new IOException(NEEDS_OWN_LAUNCHER);
  }

  @Override
  public void publish(String name, String port) throws IOException {
    throw new IOException(NEEDS_OWN_LAUNCHER);
  }

  @Override
  public Optional<String> lookUp(String name) throws IOException {
    throw new IOException(NEEDS_OWN_LAUNCHER);
  }

  @Override
  public void unpublish(String name, String port) throws IOException {
    throw new IOException(NEEDS_OWN_LAUNCHER);
  }

  @Override
  public void note(String text) {
    notes.add(text);
  }

  /** Slurm lets a job run on without a rank, and no launcher sees a link between two ranks fail. */
  @Override
  public void suspect(int job, int rank, String evidence) {
    int distance = Math.floorMod(place.rank() - rank, place.size());
    Patience.sleep(
        platform,
        HOLD_NANOS + STAGGER_NANOS * (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(distance)));
    String why = evidence.isEmpty() ? "" : " (" + name(place.rank()) + ": " + evidence + ")";
    exit.endJob(1, name(rank) + " has stopped answering the other ranks" + why);
  }

  @Override
  public void awaitCause() {
    Patience.sleep(platform, HOLD_NANOS);
  }

  @Override
  public boolean hasDied(int job, int rank) {
    throw new IllegalStateException("this job does not survive deaths");
  }

  @Override
  public void leave() {
    exit.onLeave();
  }

  @Override
  public void end(int status, String report) {
    exit.endJob(status, report);
  }

  @Override
  public void abort(int status, String cause) {
    exit.abort(status, cause);
  }
}
