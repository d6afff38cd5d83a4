package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Observer;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.trace.Collective;
import dev.weft.mpi.trace.Connection;
import dev.weft.mpi.trace.Recorder;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns what a rank does into events. While nothing records them, each hook is a few loads. */
public final class Tracing implements Observer {
  private final LocalRank local;
  private final @Nullable Path file;
  private final Recorder recorder;

  /** The ends of the blocking collectives that are being recorded. */
  private final Map<Context, Runnable> entered = new ConcurrentHashMap<>();

  /** The collective requests that are being recorded. */
  private final Map<Routine, Collective> requests = new ConcurrentHashMap<>();

  /** The route to each peer whose link is open. */
  private final Map<Long, String> links = new ConcurrentHashMap<>();

  private volatile boolean hasEverEntered;

  /** The rank has no engine and no communicators yet. All ranks of the job then pass a fence. */
  Tracing(LocalRank local) throws IOException {
    this.local = local;
    Bootstrap bootstrap = local.bootstrap();
    Bootstrap.Place place = bootstrap.place();
    int job = place.lineage().number();
    long family = bootstrap.isLaunched() ? place.job() - job : local.platform().epochNanos();
    Recorder.Author author =
        new Recorder.Author(family, job, place.rank(), Lineage.name(job, place.rank()));
    String path = local.settings().text(Setting.TRACE);
    try {
      file = path.isEmpty() ? null : Path.of(path).toAbsolutePath();
      recorder = new Recorder(author, file, local.platform(), bootstrap::note);
    } catch (IOException | InvalidPathException failure) {
      throw new IOException(
          Setting.TRACE.flag() + " cannot write " + failure.getMessage(), failure);
    }
  }

  /** What makes the ranks of a spawned job write to this trace, whatever their directory. */
  public Map<String, String> variablesOfSpawned() {
    return file == null ? Map.of() : Map.of(Setting.TRACE.variable(), file.toString());
  }

  /** The calling thread has entered a blocking collective. */
  void onEnter(Context context, long signature) {
    if (recorder.isRecording()) {
      enter(context, signature);
    }
  }

  private void enter(Context context, long signature) {
    int number = context.standing().entered();
    Runnable end = recorder.begin(collective(context, signature, number, /* isBlocking= */ true));
    if (end != null) {
      hasEverEntered = true;
      entered.put(context, end);
    }
  }

  void onLeave(Context context) {
    Runnable end = hasEverEntered ? entered.remove(context) : null;
    if (end != null) {
      end.run();
    }
  }

  static Collective collective(Context context, long signature, int number, boolean isBlocking) {
    Kind kind = Objects.requireNonNull(Signature.kind(signature));
    return new Collective(
        kind.label, number, context.name(), Signature.describe(signature), isBlocking);
  }

  static int numberOfRequest(long fabricTag) {
    return Tags.requestNumber(fabricTag) + 1;
  }

  @Override
  public boolean isListening() {
    return recorder.isRecording();
  }

  @Override
  public @Nullable Runnable onSleep(Sleep sleep) {
    return recorder.begin(new Awaited(local, requests).describe(sleep));
  }

  @Override
  public @Nullable Follower onStart(Routine routine) {
    return routine instanceof Undertaking undertaking
        ? new RequestFollower(routine, undertaking)
        : null;
  }

  /** Only its messages show a routine to be a collective, and say which of its communicator's. */
  private final class RequestFollower implements Follower {
    private final Routine routine;
    private final Undertaking undertaking;
    private boolean hasBegun;
    private @Nullable Runnable end;

    RequestFollower(Routine routine, Undertaking undertaking) {
      this.routine = routine;
      this.undertaking = undertaking;
    }

    @Override
    public void onMessage(long tag) {
      if (!hasBegun && Tags.isOfRequest(tag)) {
        hasBegun = true;
        Collective collective =
            collective(
                undertaking.context(),
                undertaking.signature(),
                numberOfRequest(tag),
                /* isBlocking= */ false);
        requests.put(routine, collective);
        end = recorder.begin(collective);
      }
    }

    @Override
    public void onFinish() {
      requests.remove(routine);
      if (end != null) {
        end.run();
      }
    }
  }

  @Override
  public void onContact(long peer, String route) {
    links.put(peer, route);
    mark(Connection.Change.OPENED, peer, route, "");
  }

  @Override
  public void onGone(long peer, String route, Failure cause) {
    links.remove(peer);
    Connection.Change change =
        switch (cause.kind()) {
          case CLOSED, PEER_CLOSED -> Connection.Change.CLOSED;
          default -> Connection.Change.LOST;
        };
    mark(change, peer, route, cause.detail());
  }

  /** Whether a peer has greeted this rank, and has not yet been reported gone. */
  boolean isLinked(long peer) {
    return links.containsKey(peer);
  }

  private void mark(Connection.Change change, long peer, String route, String detail) {
    if (recorder.isRecording()) {
      recorder.mark(new Connection(change, local.acquaintances.name(peer), route, detail));
    }
  }

  /** Follows the closing of the engine. It may come twice. */
  void close() {
    links.forEach((peer, route) -> mark(Connection.Change.CLOSED, peer, route, ""));
    links.clear();
    recorder.close();
  }
}
