package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a container takes away makes a job slower at worst, and is worth one note at most. */
@TwoAtATime
class SandboxTest {
  @Test
  void aTinySharedMemoryFileSystemChangesNothing() {
    Hosts.assumeNamespaces();
    assertRuns(
        after("mount -t tmpfs -o size=4k tiny /dev/shm", "unshare", "--map-root-user", "--mount"),
        3);
  }

  @Test
  void withLoopbackDownRanksStillShareMemory() {
    Hosts.assumeNamespaces();
    assertRuns(after("true", "unshare", "--map-root-user", "--net"), 3);
  }

  @Test
  void withLoopbackDownTcpFailsAndSaysWhere() {
    Hosts.assumeNamespaces();
    Result result = after("export WEFT_TRANSPORT=tcp", "unshare", "--map-root-user", "--net").run();
    assertThat(result.status()).isNotZero();
    assertThat(result.stderr())
        .containsPattern("weft: rank \\d .*(cannot listen on|tried) 127.0.0.1");
  }

  @Test
  void withALimitOnFilesTheJobTakesTcp() {
    assertRuns(
        after("ulimit -f 1024"),
        0,
        "weft: messages on this host take TCP, which is slower than shared memory, because ftruncate failed: File too large");
  }

  @Test
  void withNoFilesInMemoryTheJobTakesTcp() {
    assertRuns(
        Job.ofNewApi(3).with(Job.QUICK_START).command(AllPairs.class, "memfd_create"),
        0,
        "weft: messages on this host take TCP, which is slower than shared memory, because memfd_create failed: Operation not permitted");
  }

  @Test
  void withNoSingleCopyLargeMessagesTakeTwo() {
    assertRuns(
        Job.ofNewApi(3)
            .with(Job.QUICK_START)
            .command(AllPairs.class, "process_vm_readv", "process_vm_writev"),
        3,
        "weft: large messages take two copies, because process_vm_readv is refused here (Operation not permitted); in a container, add the capability SYS_PTRACE");
  }

  @Test
  void whenOnlyWritingIsRefusedTheDataIsStillRight() {
    assertThat(
            AllPairs.Rank.parse(
                Job.ofNewApi(2)
                    .with(Job.QUICK_START)
                    .command(AllPairs.class, "process_vm_writev")
                    .run()
                    .expect(0)
                    .stdout()))
        .hasSize(2);
  }

  /** A job of three, from a shell that runs under a wrapper and does something first. */
  private static Command after(String first, String... wrapper) {
    return Command.of(
        List.of(wrapper),
        "sh",
        "-c",
        first + " && exec \"$@\"",
        "sh",
        "bin/weft",
        "run",
        "-n",
        3,
        "-cp",
        Job.CLASS_PATH,
        AllPairs.class.getName());
  }

  private static void assertRuns(Command job, int inboxes, String... notes) {
    Result result = job.run().expect(0);
    assertThat(AllPairs.Rank.parse(result.stdout()))
        .map(AllPairs.Rank::inboxes)
        .containsExactly(inboxes, inboxes, inboxes);
    assertThat(result.stderr().lines()).containsExactly(notes);
  }
}
