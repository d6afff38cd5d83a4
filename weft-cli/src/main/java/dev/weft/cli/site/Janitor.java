package dev.weft.cli.site;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.cli.host.Installation;
import dev.weft.cli.host.JobDirectory;
import dev.weft.cli.host.SearchPath;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * The launcher's end of {@code libexec/janitor.sh}, the process that cleans up after a job. It acts
 * when its pipe closes, so {@code kill -9} of the launcher takes the same path as every other end.
 */
public final class Janitor implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 5;

  private final JobDirectory directory;
  private final Process process;

  /** Starts the janitor and only then creates the job's directory, so that it cannot leak. */
  public Janitor() throws IOException {
    directory = JobDirectory.random();
    ProcessBuilder builder =
        new ProcessBuilder(SearchPath.inOwnSession(script("janitor.sh")))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().put("PATH", "/usr/bin:/bin:" + SearchPath.inherited());
    process = builder.start();
    Files.createDirectory(
        directory.path(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Files.createDirectory(directory.path().resolve("roll"));
  }

  public JobDirectory directory() {
    return directory;
  }

  /**
   * The words to put before a command so that it runs in the janitor's care, or not at all.
   *
   * <p>Ranks stay in the launcher's session. Linux schedules each session as a group, and a rank
   * that gives way to the others would otherwise get its core straight back.
   */
  public List<String> prefix() {
    return script("rank.sh");
  }

  private List<String> script(String name) {
    return List.of("/bin/sh", Installation.script(name).toString(), directory.path().toString());
  }

  /** Says that the id of a process in its care may come to mean another. */
  public void exited(Process rank) {
    order("exited " + rank.pid());
  }

  /** Sends SIGTERM to the ranks and all that they started. */
  void terminate() {
    order("terminate");
  }

  private synchronized void order(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(US_ASCII));
      process.getOutputStream().flush();
    } catch (IOException gone) {
      // The job is over, or someone has killed the janitor and Ranks.end does without it.
    }
  }

  /** Kills whatever is left of the job, and removes its directory. */
  void sweep() {
    try {
      process.getOutputStream().close();
      process.waitFor(PATIENCE_SECONDS, SECONDS);
    } catch (IOException gone) {
      // As above.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    sweep();
  }
}
