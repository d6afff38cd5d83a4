package dev.weft.cli.inspect;

import com.google.gson.GsonBuilder;
import dev.weft.cli.inspect.Finding.Sample;
import dev.weft.mpi.report.Deeds;
import dev.weft.mpi.report.Deeds.Deed;
import dev.weft.mpi.report.Envelope;
import dev.weft.mpi.report.Names;
import dev.weft.mpi.report.Needs;
import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Wait;
import dev.weft.mpi.report.Wording;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An inspection for programs. The records here are the format, which docs/inspect.md promises:
 * components may be added, and any other change needs a new version.
 */
final class JsonReport {
  private static final int VERSION = 1;

  record Job(
      int version,
      long pid,
      List<String> command,
      String started,
      @Nullable Boolean moving,
      String summary,
      List<String> remarks,
      List<Rank> ranks,
      List<Threads> stacks) {}

  record Id(int job, int rank) {}

  record Rank(
      int job,
      int rank,
      @Nullable String host,
      String state,
      @Nullable String reason,
      @Nullable Integer exitStatus,
      @Nullable Answer answer) {}

  record Answer(
      long pid,
      boolean moving,
      long frames,
      long framesPerSecond,
      long quietMillis,
      List<Call> waits,
      List<Operation> pending,
      int pendingCount,
      List<Operation> unexpected,
      int unexpectedCount,
      List<Operation> history,
      List<Peer> peers,
      @Nullable String lastError) {}

  record Call(
      String thread,
      String call,
      @Nullable String place,
      String mode,
      long millis,
      String text,
      List<List<Id>> needs,
      List<Operation> operations,
      int operationCount) {}

  record Operation(
      String kind,
      String partOf,
      @Nullable String communicator,
      @Nullable Id peer,
      @Nullable Integer tag,
      @Nullable Long bytes,
      String text) {}

  record Peer(
      int job, int rank, String route, long framesSent, long framesConsumed, long creditBytes) {}

  record Threads(List<Id> ranks, List<String> threads, String text, List<String> frames) {}

  private final Scene scene;
  private final Names names;

  private JsonReport(Inspection inspection) {
    scene = inspection.scene();
    names = inspection.names();
  }

  static String of(Inspection inspection) {
    JsonReport report = new JsonReport(inspection);
    Roster roster = inspection.roster();
    Job job =
        new Job(
            VERSION,
            roster.pid(),
            roster.command(),
            roster.start().toString(),
            inspection.samples().isEmpty() ? null : inspection.isMoving(),
            inspection.verdict(),
            inspection.remarks(),
            inspection.findings().values().stream().map(report::rank).toList(),
            StackGroup.of(inspection.scene()).stream().map(report::threads).toList());
    return ascii(
            new GsonBuilder()
                .serializeNulls()
                .disableHtmlEscaping()
                .setPrettyPrinting()
                .create()
                .toJson(job))
        + "\n";
  }

  /** So that it means the same in any locale, and cannot steer a terminal. */
  private static String ascii(String json) {
    StringBuilder text = new StringBuilder();
    json.chars()
        .forEach(
            c ->
                text.append(
                    c < 0x7F
                        ? Character.toString(c)
                        : "\\u" + HexFormat.of().toHexDigits((char) c)));
    return text.toString();
  }

  private Rank rank(Finding finding) {
    Roster.Member member = finding.member();
    return new Rank(
        member.job(),
        member.rank(),
        member.home().map(Roster.Home::name).orElse(null),
        finding.state().name().toLowerCase(Locale.ROOT),
        orNull(finding.why()),
        finding.state() == Finding.State.EXITED ? member.status() : null,
        finding.sample().map(this::answer).orElse(null));
  }

  private Answer answer(Sample sample) {
    Statement rank = sample.statement();
    Statement.Details details = rank.details();
    return new Answer(
        rank.pid(),
        sample.isMoving(),
        rank.frames(),
        sample.framesPerSecond(),
        sample.quietMillis(),
        rank.waits().stream().map(wait -> call(rank, wait)).toList(),
        operations(rank, Deeds.pending(rank)),
        details.pendingCount() + rank.background().size(),
        operations(rank, Deeds.unexpected(rank)),
        details.unexpectedCount(),
        Deeds.history(rank).stream()
            .map(deed -> operation(rank, deed, /* isPast= */ true))
            .toList(),
        rank.lanes().stream()
            .sorted(Comparator.comparingLong(Statement.Lane::peer))
            .map(this::peer)
            .toList(),
        orNull(details.lastError()));
  }

  private Call call(Statement rank, Wait wait) {
    return new Call(
        wait.thread(),
        wait.site().method(),
        orNull(wait.site().place()),
        switch (wait.mode()) {
          case BLOCKED -> "blocked";
          case TIMED -> "timed";
          case POLLING -> "polling";
        },
        wait.millis(),
        new Wording(scene, rank).of(wait),
        Needs.of(scene, rank, wait).stream().map(this::ids).toList(),
        operations(rank, wait.operations().stream().map(Deed::of).toList()),
        wait.count());
  }

  private List<Operation> operations(Statement rank, List<Deed> deeds) {
    return deeds.stream().map(deed -> operation(rank, deed, /* isPast= */ false)).toList();
  }

  /** The history has no sizes. */
  private Operation operation(Statement rank, Deed deed, boolean isPast) {
    Envelope it = deed.envelope();
    boolean isWhole = deed.isWhole();
    return new Operation(
        switch (isWhole ? Envelope.Role.WORK : it.role()) {
          case SEND -> "send";
          case SYNCHRONOUS_SEND -> "synchronous-send";
          case RECEIVE -> "receive";
          case PROBE -> "probe";
          case MESSAGE -> "message";
          case WORK -> "whole";
        },
        switch (it.space()) {
          case POINT_TO_POINT -> "point-to-point";
          case COLLECTIVE, REQUEST, SIDE, AGREEMENT -> "collective";
          case ACCESS, HANDSHAKE -> "window";
          case FILE -> "file";
          case TASK -> "task";
          case OTHER -> "other";
        },
        rank.comm(it.comm()).map(Statement.Comm::name).orElse(null),
        isWhole || it.peer() == Envelope.ANY ? null : id(it.peer()),
        it.isPointToPoint() && it.tag() != Envelope.ANY ? it.tag() : null,
        isWhole || isPast || it.role() == Envelope.Role.PROBE ? null : it.bytes(),
        Deeds.words(scene, rank, deed, /* isRelative= */ false));
  }

  private Peer peer(Statement.Lane lane) {
    Id id = id(lane.peer());
    return new Peer(id.job, id.rank, lane.route(), lane.sent(), lane.consumed(), lane.credit());
  }

  private Threads threads(StackGroup group) {
    return new Threads(
        ids(group.peers()), List.copyOf(group.threads()), group.doing(), group.frames());
  }

  private List<Id> ids(Collection<Long> peers) {
    return peers.stream().map(this::id).toList();
  }

  private Id id(long peer) {
    return new Id(names.job(peer), Names.rank(peer));
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
