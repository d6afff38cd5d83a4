package dev.weft.tests.inspect;

import static dev.weft.tests.inspect.Inspected.inspect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.mpi.report.Inquiry;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.tests.Command;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which jobs are found, and by whom. */
@Light
class FindingTest {
  private static final int STRANGER = 65534;

  @TempDir Path tmp;

  private Inspected idle() {
    Running running =
        Command.weft("run", "-n", 1, "sh", "-c", "echo ready\ncat").env("TMPDIR", tmp).start();
    running.awaitStdout(text -> text.contains("ready"));
    return new Inspected(running, tmp);
  }

  private static void setMode(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private void assertNoJob() {
    assertThat(inspect(tmp).run().expect(1).stderr())
        .startsWith("weft: you have no running job in " + tmp);
  }

  @Test
  void theOnlyJobNeedsNoNameAndSeveralAreListed(@TempDir Path elsewhere) {
    try (Inspected first = idle()) {
      long pid = first.running().pid();
      assertThat(inspect(tmp).run().expect(0).stdout())
          .startsWith("rank 0 has not opened a session\n")
          .contains("Job: pid " + pid + ", 1 rank, started ", ": sh -c echo ready\\u000acat\n");
      assertThat(inspect(elsewhere, pid).run().expect(0).stdout()).contains("pid " + pid);
      try (Inspected second = idle()) {
        assertThat(inspect(tmp).run().expect(2).stderr())
            .contains("you have 2 jobs", "\n  pid " + pid, "\n  pid " + second.running().pid());
      }
    }
  }

  @Test
  void aDirectoryThatIsStaleLooseOrOfAnotherVersionIsNotTrusted() throws IOException {
    Path stale = tmp.resolve("weft-stale");
    try (Inspected job = idle()) {
      Path directory = job.directory();
      Path journal = directory.resolve("journal");
      // It names a process that runs, as it would once the pid has been used again.
      Files.copy(journal, Files.createDirectory(stale).resolve("journal"));
      setMode(stale, "rwx------");
      Path link = Files.createSymbolicLink(tmp.resolve("weft-link"), directory);
      inspect(tmp).run().expect(0);
      Files.delete(link);
      setMode(directory, "rwxr-x---");
      assertNoJob();
      assertThat(inspect(tmp, job.running().pid()).run().expect(1).stderr())
          .contains("only its owner can");
      setMode(directory, "rwx------");
      Files.writeString(
          journal, Files.readString(journal).replace("weft-journal 1", "weft-journal 2"));
      assertThat(inspect(tmp, job.running().pid()).run().expect(1).stderr())
          .contains("another version of Weft");
    }
  }

  @Test
  void onlyTheOwnerIsAnsweredAndEvenRootSeesNoOtherUsersJob() throws IOException {
    List<Object> asStranger =
        List.of("setpriv", "--reuid", STRANGER, "--regid", STRANGER, "--clear-groups");
    assumeTrue(Command.of("env", asStranger, "true").run().status() == 0, "needs a second user");
    Path source = Files.writeString(tmp.resolve("Knock.java"), KNOCK);
    setMode(tmp, "rwxr-xr-x");
    setMode(source, "rw-r--r--");
    try (Inspected job = Inspected.start(tmp, 1, "", "barrier")) {
      job.await("running");
      Path directory = job.directory();
      Path socket = Inquiry.socket(directory, 1, 0);
      List<Object> knock =
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java"),
              Job.QUICK_START,
              "-XX:-UsePerfData",
              source,
              socket,
              Inquiry.question(Depth.FULL));
      assertThat(Command.of(knock).in(tmp).run().expect(0).stdout()).isEqualTo("answered\n");
      assertThat(Command.of(asStranger, knock).in(tmp).run().expect(0).stdout())
          .isEqualTo("shut out\n");
      setMode(directory, "rwxr-xr-x");
      setMode(socket, "rwxrwxrwx");
      assertThat(Command.of(asStranger, knock).in(tmp).run().expect(0).stdout())
          .isEqualTo("sent away\n");
      setMode(directory, "rwx------");
      Files.setAttribute(directory, "unix:uid", STRANGER);
      assertNoJob();
    }
  }

  /** Source, since another user may not be able to read the checkout. */
  private static final String KNOCK =
      """
      void main(String[] words) {
        String outcome = "shut out";
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(words[0]))) {
          outcome = "sent away";
          channel.write(ByteBuffer.wrap(new byte[] {Byte.parseByte(words[1])}));
          IO.println(channel.read(ByteBuffer.allocate(1)) > 0 ? "answered" : outcome);
        } catch (IOException refused) {
          IO.println(outcome);
        }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          abc          | 2 | JOB is 'abc', but must be the process id
          1 2          | 2 | weft inspect does not take 2
          --json --dot | 2 | give --json or --dot, and not both
          --wait soon  | 2 | --wait is 'soon', but must be a number of seconds
          9999999999   | 1 | process 9999999999 is not the launcher of a running job of yours
          """)
  void aBadCommandLineIsExplained(String words, int status, String message) {
    assertThat(inspect(tmp, (Object[]) words.split(" ", -1)).run().expect(status).stderr())
        .startsWith("weft: " + message)
        .hasLineCount(1);
  }
}
