package dev.weft.tests.inspect;

import static dev.weft.tests.inspect.Inspected.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.report.Inquiry;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.mpi.report.Wire;
import dev.weft.tests.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job goes the same way however it is inspected. */
class DisturbanceTest {
  @TempDir Path tmp;

  /** Asks a rank for full statements as fast as it answers, and counts them. */
  private static final class Pest implements AutoCloseable {
    private final Semaphore answers = new Semaphore(0);
    private final Thread thread;

    Pest(Inspected job, int rank) {
      thread = Thread.ofPlatform().daemon().start(() -> pester(job, rank));
    }

    private void pester(Inspected job, int rank) {
      try {
        while (true) {
          try (SocketChannel channel = job.connect(rank)) {
            channel.write(ByteBuffer.wrap(new byte[] {Inquiry.question(Depth.FULL)}));
            Wire.decode(Channels.newInputStream(channel).readAllBytes(), Inquiry.Answer.class);
            answers.release();
          }
        }
      } catch (IOException
          | UncheckedIOException
          | IllegalArgumentException
          | NoSuchElementException over) {
        // The job has ended. If that was too soon, the test misses its answers.
      }
    }

    void await(int count) throws InterruptedException {
      assertThat(answers.tryAcquire(count, 40, TimeUnit.SECONDS)).isTrue();
    }

    @Override
    public void close() {
      thread.interrupt();
    }
  }

  @Test
  void aJobThatMovesIsSaidToAndGetsTheSameResult() throws Exception {
    String undisturbed = Inspected.command(tmp, 2, "", "ring").stdin("x").run().expect(0).stdout();
    try (Inspected job = Inspected.start(tmp, 2, "", "ring")) {
      job.await(json -> at(json, "summary").getAsString().equals("the job is moving"));
      try (Pest first = new Pest(job, 0);
          Pest second = new Pest(job, 1)) {
        first.await(8);
        second.await(8);
        assertThat(job.show("--interval", "0.5"))
            .containsPattern("ranks 0-1  moving: .* frames a second");
        Result result = job.finish().expect(0);
        assertThat(result.stdout()).isEqualTo(undisturbed).matches("ready\n\\[\\d+]\n");
        assertThat(result.stderr()).isEmpty();
      }
    }
  }

  @Test
  void aDeadlockIsNeitherCausedNorHidden() throws InterruptedException {
    try (Inspected job = Inspected.start(tmp, 2, "", "deadlock")) {
      job.await("running", "waiting");
      try (Pest first = new Pest(job, 0);
          Pest second = new Pest(job, 1)) {
        // Longer than a proof takes.
        first.await(20);
        second.await(20);
        assertThat(job.running().awaitStderr(_ -> true)).isEmpty();
        assertThat(job.finish().expect(35).stderr()).startsWith("weft: deadlock: ranks 0-1");
      }
    }
  }

  @Test
  void aDeadlockThatIsLeftAliveShowsWhateverOtherClientsDo() throws IOException {
    try (Inspected job = Inspected.start(tmp, 2, "--on-deadlock report", "deadlock")) {
      job.running().finishInput(new byte[0]);
      job.running().awaitStderr(text -> text.contains("deadlock"));
      job.await("waiting", "waiting");
      List<SocketChannel> mute = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        mute.add(job.connect(0));
      }
      assertThat(mute.getFirst().read(ByteBuffer.allocate(1)))
          .as("the oldest is sent away")
          .isEqualTo(-1);
      try (SocketChannel garbage = job.connect(0);
          SocketChannel deaf = job.connect(0)) {
        garbage.write(ByteBuffer.wrap("?".getBytes(UTF_8)));
        deaf.write(ByteBuffer.wrap(new byte[] {Inquiry.question(Depth.FULL)}));
        deaf.shutdownInput();
        assertThat(garbage.read(ByteBuffer.allocate(1))).isEqualTo(-1);
        assertThat(job.show()).contains("; ranks 0-1 wait for each other\n", "Likely cause: ");
      }
      for (SocketChannel channel : mute) {
        channel.close();
      }
    }
  }
}
