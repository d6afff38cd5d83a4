package dev.weft.cli.inspect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.weft.cli.host.JobDirectory;
import dev.weft.mpi.report.Names;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds this user's running jobs. Anybody can make a directory in {@code /tmp}, so nothing is read
 * from one unless it is this user's and closed to all others.
 */
public final class Finder {
  private Finder() {}

  /** Those in the place where a job would go that was started from here, oldest first. */
  public static List<Roster> all() throws IOException {
    List<Roster> jobs = new ArrayList<>();
    for (Path path : candidates()) {
      try {
        read(path).filter(Finder::isRunning).ifPresent(jobs::add);
      } catch (IOException unreadable) {
        // Asking for it by its pid tells why.
      }
    }
    jobs.sort(Comparator.comparing(Roster::start));
    return jobs;
  }

  /**
   * The job of the launcher with this process id, whatever its {@code TMPDIR}.
   *
   * @throws IOException if there is one, and it cannot be read
   */
  public static Optional<Roster> withPid(long pid) throws IOException {
    Optional<Path> told = ProcessHandle.of(pid).flatMap(Finder::directoryOf);
    if (told.isPresent() && Files.exists(told.get()) && !isPrivate(told.get())) {
      throw new IOException(
          "only its owner can, and "
              + Names.printable(told.get().toString())
              + " is another user's or is open to others");
    }
    for (Path path : told.isPresent() ? List.of(told.get()) : candidates()) {
      try {
        Optional<Roster> job = read(path).filter(it -> it.pid() == pid && isRunning(it));
        if (job.isPresent()) {
          return job;
        }
      } catch (IOException unreadable) {
        if (told.isPresent()) {
          throw unreadable;
        }
      }
    }
    return Optional.empty();
  }

  /** A launcher's janitor has the directory as its last argument. */
  private static Optional<Path> directoryOf(ProcessHandle launcher) {
    return launcher
        .children()
        .flatMap(child -> child.info().arguments().stream())
        .filter(words -> words.length == 2 && words[0].endsWith("/janitor.sh"))
        .map(words -> Path.of(words[1]))
        .findFirst();
  }

  private static List<Path> candidates() throws IOException {
    try (Stream<Path> entries = Files.list(JobDirectory.parent())) {
      return entries
          .filter(path -> path.getFileName().toString().startsWith(JobDirectory.PREFIX))
          .toList();
    }
  }

  private static Optional<Roster> read(Path path) throws IOException {
    try {
      return isPrivate(path) ? Optional.of(Roster.read(new JobDirectory(path))) : Optional.empty();
    } catch (NoSuchFileException notYetOrNoLonger) {
      return Optional.empty();
    }
  }

  private static boolean isPrivate(Path path) throws IOException {
    PosixFileAttributes attributes =
        Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
    return attributes.isDirectory()
        && attributes.owner().equals(user())
        && attributes.permissions().equals(PosixFilePermissions.fromString("rwx------"));
  }

  /** In a container a user often has no name, so the name is the second choice. */
  private static UserPrincipal user() throws IOException {
    Path self = Path.of("/proc/self");
    return Files.exists(self)
        ? Files.getOwner(self)
        : self.getFileSystem()
            .getUserPrincipalLookupService()
            .lookupPrincipalByName(System.getProperty("user.name"));
  }

  /** A pid may have come to mean another process. A socket dies with its own, and only then. */
  private static boolean isRunning(Roster job) {
    try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      channel.configureBlocking(false);
      channel.connect(UnixDomainSocketAddress.of(job.directory().control()));
      return true;
    } catch (IOException stale) {
      return false;
    }
  }
}
