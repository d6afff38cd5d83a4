package dev.weft.mpi.file;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A collective access whose views interleave finely. It goes in rounds. In each, some ranks are
 * aggregators and have a window of the file each. Every rank tells each of them its runs there, and
 * the data goes through them, so that the file sees a few long accesses:
 *
 * <pre>
 *  file     0 1 2 0 1 2 0 1 | 2 0 1 2 0 1 2 0 | 1 2 0 1 2 0 1 2 | 0 1 2 ...   whose bytes they are
 *  window   rank 0's        | rank 1's        | rank 2's        | rank 0's in the next round
 * </pre>
 *
 * <p>A round starts at the first byte that any rank still needs, so long holes cost nothing. An
 * aggregator takes the ranks in order, so where writes overlap the last rank's wins everywhere. A
 * rank that fails plays its part to the end of the round, with no data.
 */
final class TwoPhase {
  /** Bounds a rank's working memory, and its messages in a round. */
  private static final int MAX_AGGREGATORS = 16;

  /** Windows start at multiples of this, so that no two aggregators share a page. */
  private static final int GRAIN = 64 << 10;

  private static final long DONE = Long.MAX_VALUE;

  /** This rank's dealings with one aggregator. */
  private static final class Lane {
    final Runs runs = new Runs();
    final Stage data = new Stage(/* direct= */ false);
    int bytes;
    @Nullable Operation reply;
  }

  private final Team team;
  private final Agreement agreement;
  private final Storage storage;
  private final Piece piece;
  private final Lane[] lanes;
  private final int windowBytes;
  private final List<Operation> sends = new ArrayList<>();

  private long done;
  private boolean metEndOfFile;

  // As an aggregator.
  private final Runs theirRuns = new Runs();
  private final Stage theirData = new Stage(/* direct= */ false);
  private final Patches patches = new Patches();

  /** The bytes that have been read into the window in this round, or -1 before the first need. */
  private int filled;

  /** For an access that all ranks together make within so many bytes of the file. */
  TwoPhase(Team team, Agreement agreement, Storage storage, Piece piece, long reach) {
    this.team = team;
    this.agreement = agreement;
    this.storage = storage;
    this.piece = piece;
    // One more, since the access may start anywhere in its first.
    long grains = Math.ceilDiv(reach, GRAIN) + 1;
    lanes = new Lane[(int) Math.min(grains, Math.min(team.size(), MAX_AGGREGATORS))];
    Arrays.setAll(lanes, _ -> new Lane());
    windowBytes = (int) Math.min(Math.ceilDiv(grains, lanes.length), Stage.BYTES / GRAIN) * GRAIN;
  }

  /** Returns this rank's bytes, once every rank is done. */
  long run() {
    Stage window = storage.borrowStage();
    try {
      for (long first; (first = agreeOnNextOffset()) != DONE; ) {
        round(first - first % GRAIN, window);
      }
      return done;
    } finally {
      storage.giveBack(window);
    }
  }

  private long agreeOnNextOffset() {
    boolean isDone = metEndOfFile || done == piece.payload().length();
    agreement.reach(isDone ? DONE : piece.view().offsetOf(piece.position() + done));
    return agreement.words(0).min().orElseThrow();
  }

  private void round(long offset, Stage window) {
    long asked = done;
    for (int i = 0; i < lanes.length; i++) {
      asked += ask(lanes[i], aggregator(i), offset + (long) i * windowBytes, asked);
    }
    for (int i = 0; i < lanes.length; i++) {
      if (aggregator(i) == team.rank()) {
        aggregate(offset + (long) i * windowBytes, window);
      }
    }
    for (Lane lane : lanes) {
      agreement.attempt(() -> settle(lane));
    }
    sends.forEach(send -> agreement.attempt(() -> team.finish(send)));
    sends.clear();
  }

  /** They are spread over the ranks, and so over the hosts. */
  private int aggregator(int lane) {
    return (int) ((long) lane * team.size() / lanes.length);
  }

  /** Starts the messages for what this rank has in one window, and returns those bytes. */
  private int ask(Lane lane, int aggregator, long offset, long from) {
    lane.bytes = 0;
    if (!metEndOfFile) {
      agreement.attempt(() -> lane.bytes = prepare(lane, offset, from));
    }
    Span runs = lane.bytes == 0 ? new Span() : lane.runs.message();
    sends.add(team.send(runs, runs.length(), aggregator, Team.RUNS_TAG, lane.bytes));
    if (lane.bytes > 0 && piece.writes()) {
      sends.add(team.send(lane.data.span(), lane.bytes, aggregator, Team.DATA_TAG, 0));
    } else if (lane.bytes > 0) {
      lane.reply = team.receive(lane.data.span(), lane.bytes, aggregator, Team.DATA_TAG);
    }
    return lane.bytes;
  }

  private int prepare(Lane lane, long offset, long from) {
    int bytes =
        lane.runs.collect(
            piece.view(), piece.position() + from, piece.end(), offset, windowBytes, windowBytes);
    lane.data.reserve(bytes);
    if (piece.writes()) {
      piece.payload().pack(from, lane.data, bytes);
    }
    return bytes;
  }

  private void settle(Lane lane) {
    Operation reply = lane.reply;
    lane.reply = null;
    int moved = reply == null ? lane.bytes : (int) team.finish(reply).length();
    if (!metEndOfFile) {
      if (reply != null) {
        piece.payload().unpack(done, lane.data, moved);
      }
      done += moved;
      metEndOfFile = moved < lane.bytes;
    }
  }

  private void aggregate(long offset, Stage window) {
    filled = -1;
    for (int rank = 0; rank < team.size(); rank++) {
      int client = rank;
      agreement.attempt(() -> serve(client, offset, window));
    }
    if (piece.writes()) {
      agreement.attempt(() -> patches.write(storage, offset, window));
    }
  }

  /** Whatever fails here, the rank's messages are taken and it gets its reply. */
  private void serve(int rank, long offset, Stage window) {
    Operation request = team.probe(rank, Team.RUNS_TAG);
    int bytes = (int) request.signature();
    Span room =
        agreement.tryFor(
            () -> {
              window.reserve(bytes == 0 ? 0 : windowBytes);
              theirData.reserve(bytes);
              return theirRuns.room(request.length());
            });
    if (room == null) {
      theirRuns.clear();
    }
    Span runs = room == null ? new Span() : room;
    team.finish(team.receive(runs, runs.length(), rank, Team.RUNS_TAG));
    if (bytes > 0 && piece.writes()) {
      team.finish(team.receive(theirData.span(), room == null ? 0 : bytes, rank, Team.DATA_TAG));
      patches.add(theirRuns, theirData, window);
    } else if (bytes > 0) {
      if (filled < 0) {
        filled = 0;
        agreement.attempt(() -> filled = storage.read(offset, window, windowBytes));
      }
      int found = theirRuns.gather(window, filled, theirData);
      team.finish(team.send(theirData.span(), found, rank, Team.DATA_TAG, 0));
    }
  }
}
