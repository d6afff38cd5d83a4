package dev.weft.sim.job;

import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.boot.Placement;
import dev.weft.mpi.boot.Recipe;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A simulated rank's line to its {@link Launcher}. */
final class SimBootstrap implements Bootstrap {
  private final SimJob job;
  private final SimRank rank;
  private final Launcher launcher;
  private final Place place;

  SimBootstrap(SimJob job, SimRank rank) {
    this.job = job;
    this.rank = rank;
    launcher = job.launcher;
    int size = job.scenario.ranks();
    Lineage lineage = new Lineage(Lineage.FIRST, List.of(size), Optional.empty());
    // A crowded rank gives way when it polls in vain, which lets the others run.
    place =
        new Place(
            Launcher.JOB, rank.number, size, /* crowded= */ true, 0, Placement.ONE_HOST, lineage);
  }

  @Override
  public Place place() {
    return place;
  }

  /** The library's own trials take turns with both kinds of plan. */
  @Override
  public boolean plansForCrowd() {
    return job.scenario.isRough() && job.choices.seed().number() % 2 == 1;
  }

  @Override
  public boolean isLaunched() {
    return true;
  }

  @Override
  public byte[] newSecret() {
    throw new IllegalStateException("a simulated rank has nobody to distrust");
  }

  @Override
  public void put(String key, byte[] value) throws IOException {
    launcher.put(rank.number, key, value);
  }

  @Override
  public void fence() throws IOException {
    if (!launcher.join(rank.number)) {
      throw new IOException("rank " + rank.number + " has already joined this job");
    }
    launcher.fence();
  }

  @Override
  public byte[] get(int number, int owner, String key) throws IOException {
    byte[] value = launcher.get(owner, key);
    if (value == null) {
      throw new IOException("rank " + owner + " has not put " + key);
    }
    return value;
  }

  @Override
  public int spawn(List<Recipe> recipes) {
    throw rank.refuse("spawns processes");
  }

  @Override
  public void publish(String name, String port) throws IOException {
    launcher.names.publish(name, port);
  }

  @Override
  public Optional<String> lookUp(String name) {
    return launcher.names.lookUp(name);
  }

  @Override
  public void unpublish(String name, String port) throws IOException {
    launcher.names.unpublish(name, port);
  }

  @Override
  public void note(String text) {
    job.note(text);
  }

  /** The launcher has known of any death since the instant that it happened. */
  @Override
  public void suspect(int number, int suspect, String evidence) {}

  @Override
  public boolean hasDied(int number, int other) {
    return !launcher.hasClosed(other);
  }

  @Override
  public void leave() {
    job.scheduler.checkTurn();
    launcher.onClose(rank.number);
  }

  @Override
  public void end(int status, String report) {
    job.fail(status, report);
  }

  @Override
  public void abort(int status, String cause) {
    throw rank.die(() -> launcher.fail(Verdict.blaming(rank.number, status, cause, null)));
  }
}
