package dev.weft.mpi.report;

import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Signature;
import dev.weft.mpi.type.Element;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.Collectors;

/** Operations and waits in words, as one rank sees them. */
public final class Wording {
  private static final int MOST_OPERATIONS = 3;

  private final Scene scene;
  private final Names names;
  private final Statement rank;

  /** Whether a peer goes by its distance, so that the ranks of a ring read alike. */
  private final boolean isRelative;

  public Wording(Scene scene, Statement rank) {
    this(scene, rank, /* isRelative= */ false);
  }

  Wording(Scene scene, Statement rank, boolean isRelative) {
    this.scene = scene;
    this.names = Names.around(rank);
    this.rank = rank;
    this.isRelative = isRelative;
  }

  /** Such as "recv from rank 0, tag 8, on world". */
  public String of(Wait wait) {
    String call = wait.site().method().isEmpty() ? "a call" : wait.site().method();
    if (wait.mode() == Wait.Mode.POLLING) {
      return wait.operations().isEmpty() ? "polling" : "polling: " + list(wait);
    }
    Optional<Statement.Comm> collective = Scene.collectiveOf(rank, wait);
    if (collective.isPresent()) {
      List<Long> missing = scene.missingFrom(collective.get());
      return title(wait, collective.get())
          + (missing.isEmpty()
              ? waitingFor(scene.awaited(rank, wait))
              : ", still missing " + names.of(missing));
    }
    String timed = wait.mode() == Wait.Mode.TIMED && !rank.isClosing() ? ", with a timeout" : "";
    if (wait.operations().isEmpty()) {
      return call + timed;
    }
    Envelope only = wait.operations().getFirst();
    if (wait.count() > 1
        || (only.isPointToPoint() && !namesItsOperation(call))
        || only.space() == Envelope.Space.REQUEST) {
      return call + ": " + list(wait) + timed;
    }
    return call + " " + circumstances(only) + timed;
  }

  private static boolean namesItsOperation(String call) {
    return call.matches("(?i)[bsrm]?(send|recv|probe)(int|long|double)?");
  }

  /** Such as "reduce #3 with SUM and root 0 on world". */
  String title(Wait wait, Statement.Comm collective) {
    String call = wait.site().method();
    if (Signature.kind(collective.last()) == Kind.FINALIZE) {
      return call;
    }
    String described = Signature.describe(collective.last());
    int arguments = described.indexOf(" with ");
    return call
        + (collective.isInternal() ? "" : " #" + Integer.toUnsignedString(collective.entered()))
        + (collective.isInternal() || arguments < 0 ? "" : described.substring(arguments))
        + on(collective.key());
  }

  private String list(Wait wait) {
    int shown = Math.min(MOST_OPERATIONS, wait.operations().size());
    String joint = wait.needsAll() ? "; " : "; or ";
    return wait.operations().stream().limit(shown).map(this::of).collect(Collectors.joining(joint))
        + (wait.count() > shown
            ? (wait.needsAll() ? "; and " : joint) + (wait.count() - shown) + " more"
            : "");
  }

  /** Such as "send to rank 1, tag 7, on world (256 doubles)". */
  public String of(Envelope operation) {
    String subject =
        switch (operation.space()) {
          case POINT_TO_POINT -> verb(operation.role());
          case COLLECTIVE, SIDE, AGREEMENT -> collective(operation);
          case REQUEST -> "non-blocking " + collective(operation);
          case ACCESS -> "access";
          case HANDSHAKE -> "epoch";
          case FILE -> "file access";
          case TASK -> "task";
          case OTHER -> "work";
        };
    return subject + " " + circumstances(operation);
  }

  private static String verb(Envelope.Role role) {
    return switch (role) {
      case SEND -> "send";
      case SYNCHRONOUS_SEND -> "synchronous send";
      case RECEIVE -> "receive";
      case PROBE -> "probe";
      case MESSAGE -> "message";
      case WORK -> "work";
    };
  }

  private static String collective(Envelope part) {
    return part.looks() ? "collective" : Signature.describe(part.signature());
  }

  private String circumstances(Envelope operation) {
    if (operation.isPointToPoint()) {
      return (operation.isSend() ? "to " : "from ")
          + peer(operation)
          + (operation.tag() == Envelope.ANY ? ", any tag," : ", tag " + operation.tag() + ",")
          + on(operation.comm())
          + (operation.looks() || operation.bytes() == 0 ? "" : " (" + size(operation) + ")");
    }
    String where = on(operation.comm()).strip();
    if (operation.role() == Envelope.Role.MESSAGE) {
      return where + ", from " + names.of(operation.peer());
    }
    for (Envelope part : Scene.partsOf(rank, operation)) {
      Statement.Lock lock = scene.lockAwaited(rank.peer(), part);
      if (lock != null) {
        return where
            + ", waiting for the lock on "
            + names.of(part.peer())
            + ", held by "
            + names.of(lock.holders());
      }
    }
    return where + waitingFor(scene.awaited(rank, operation));
  }

  private String waitingFor(NavigableSet<Long> peers) {
    return peers.isEmpty()
        ? ""
        : ", waiting for " + (peers.size() == 1 ? peer(peers.first()) : names.of(peers));
  }

  private String on(long comm) {
    return " on " + Names.ofComm(rank, comm);
  }

  /** With the number that the program gave, if that is another. */
  private String peer(Envelope operation) {
    if (operation.peer() == Envelope.ANY) {
      return "any rank";
    }
    int there = scene.rankIn(operation.comm(), operation.peer());
    boolean differs = !isRelative && there >= 0 && there != Names.rank(operation.peer());
    return peer(operation.peer()) + (differs ? " (" + there + " there)" : "");
  }

  private String peer(long peer) {
    if (!isRelative || names.job(peer) != rank.job()) {
      return names.of(peer);
    }
    int ahead = Math.floorMod(Names.rank(peer) - Names.rank(rank.peer()), rank.jobSize());
    int behind = rank.jobSize() - ahead;
    if (ahead == 0) {
      return "itself";
    }
    return ahead == 1
        ? "the next rank"
        : behind == 1
            ? "the previous rank"
            : ahead <= behind ? "the rank " + ahead + " ahead" : "the rank " + behind + " back";
  }

  /** Such as "256 doubles". */
  public static String size(Envelope message) {
    return Element.ofSignature(message.signature()).measure(message.bytes());
  }
}
