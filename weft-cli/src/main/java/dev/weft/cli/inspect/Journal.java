package dev.weft.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.JobDirectory;
import dev.weft.cli.place.HostName;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a launcher leaves in its directory for {@link Roster} to read. It is a file, so that it
 * answers for a launcher that is stopped. Lines are only ever added:
 *
 * <pre>
 * weft-journal VERSION
 * launcher PID FIRST_JOB_ID START_EPOCH_MILLIS WORD...    the words are URL-encoded
 * host NUMBER NAME here|away                              none if all is on this machine
 * job NUMBER FIRST_PROCESS SIZE [HOST...]                 the host of each rank
 * joined PROCESS
 * closed PROCESS
 * left PROCESS
 * exited PROCESS STATUS
 * lost PROCESS                                            with its host
 * failed NUMBER                                           the job could not start
 * </pre>
 *
 * A process is a rank's number among those of all jobs. A write that fails ends the journal, and
 * not the job.
 */
public final class Journal implements AutoCloseable {
  static final String HEADER = "weft-journal 1";

  private final JobDirectory directory;
  private @Nullable OutputStream file;
  private volatile boolean hasJoined;

  public Journal(JobDirectory directory) {
    this.directory = directory;
  }

  /** Creates the file. */
  public synchronized void open(int firstJobId, List<String> command, List<HostName> hosts) {
    StringBuilder head = new StringBuilder(HEADER).append("\nlauncher ");
    head.append(ProcessHandle.current().pid()).append(' ').append(firstJobId);
    head.append(' ').append(Instant.now().toEpochMilli());
    for (String word : command) {
      head.append(' ').append(URLEncoder.encode(word, UTF_8));
    }
    for (int number = 0; number < hosts.size(); number++) {
      HostName host = hosts.get(number);
      head.append("\nhost ").append(number).append(' ').append(host);
      head.append(host.isHere() ? " here" : " away");
    }
    try {
      file = new FileOutputStream(directory.journal().toFile());
      write(head.toString());
    } catch (IOException failure) {
      close();
    }
  }

  public void started(int job, int firstProcess, int size, List<Integer> hosts) {
    String where = hosts.stream().map(host -> " " + host).collect(Collectors.joining());
    write("job " + job + " " + firstProcess + " " + size + where);
  }

  public void failed(int job) {
    write("failed " + job);
  }

  public void joined(int process) {
    hasJoined = true;
    write("joined " + process);
  }

  /** Whether any rank has ever joined. */
  public boolean hasJoined() {
    return hasJoined;
  }

  public void closed(int process) {
    write("closed " + process);
  }

  /** Its connection to the launcher has ended. */
  public void left(int process) {
    write("left " + process);
  }

  public void exited(int process, int status) {
    write("exited " + process + " " + status);
  }

  public void lost(int process) {
    write("lost " + process);
  }

  private synchronized void write(String line) {
    try {
      if (file != null) {
        file.write((line + "\n").getBytes(UTF_8));
      }
    } catch (IOException failure) {
      // Better none than one that is out of date.
      var _ = directory.journal().toFile().delete();
      close();
    }
  }

  @Override
  public synchronized void close() {
    try (var _ = file) {
      file = null;
    } catch (IOException closedAnyway) {
      // Nothing was buffered.
    }
  }
}
