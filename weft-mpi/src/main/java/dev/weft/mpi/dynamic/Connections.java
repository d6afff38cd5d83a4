package dev.weft.mpi.dynamic;

import dev.weft.fabric.Peer;
import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Bridge;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Exchanges;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.error.Errors;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins two groups through a port, and parts them. All calls are collective. */
public final class Connections {
  /** As a limit: wait for as long as it takes. */
  public static final Duration NO_LIMIT = Deadline.NEVER;

  private Connections() {}

  /** The functions are asked at the root only, and make their errors with what they are given. */
  public static Context accept(
      Context group, int root, Function<Errors, OpenPort> port, Function<Errors, Duration> limit) {
    return join(
        group,
        Kind.ACCEPT,
        root,
        (own, errors) ->
            new Meeting(port.apply(errors).line, own, deadline(group, limit, errors), errors)
                .host());
  }

  /** The name and the limit matter at the root only. */
  public static Context connect(
      Context group, int root, @Nullable String portName, Function<Errors, Duration> limit) {
    return join(
        group,
        Kind.CONNECT,
        root,
        (own, errors) -> {
          String address = addressIn(portName, errors);
          Deadline deadline = deadline(group, limit, errors);
          try (Line line = new Line(group.local(), errors)) {
            return new Meeting(line, own, deadline, errors).visit(peerAt(line, address, errors));
          }
        });
  }

  /** Waits until every member has called it, and frees the communicator even if one never will. */
  public static void disconnect(Context context) {
    context.checkUsable();
    if (context.isPredefined()) {
      throw context
          .local()
          .errors()
          .of(
              ErrorClass.COMMUNICATOR,
              "cannot disconnect " + context.name() + ", which lives as long as the session");
    }
    try {
      // A barrier of an intercommunicator would wait for the other group only.
      Exchanges.allGather(context, Kind.DISCONNECT, 0);
    } finally {
      context.free();
    }
  }

  /**
   * The root then opens a link to the other group, as any probe does. Without one, nobody would be
   * told if that group's launcher ended it while these ranks wait for any source.
   */
  private static Context join(
      Context group, Kind kind, int root, BiFunction<byte[], Errors, byte[]> swap) {
    Context joined = Bridge.build(group, kind, root, swap);
    if (group.isRoot(root)) {
      group
          .local()
          .engine()
          .probe(new Operation(), joined.peer(0), joined.ownTag(0), 0, /* claim= */ false, 0);
    }
    return joined;
  }

  private static Deadline deadline(Context group, Function<Errors, Duration> limit, Errors errors) {
    Duration given = limit.apply(errors);
    if (given.isNegative()) {
      throw errors.of(ErrorClass.ARGUMENT, "was given a negative timeout");
    }
    return Deadline.after(given, group.local());
  }

  private static String addressIn(@Nullable String portName, Errors errors) {
    if (portName == null) {
      throw errors.isNull(ErrorClass.PORT, "a port's name");
    }
    // Names travel in files and in padded arrays of characters.
    String word = portName.trim();
    if (!word.startsWith(OpenPort.PREFIX)) {
      throw errors.of(
          ErrorClass.PORT,
          "was given text that is not a port's name, which starts with " + OpenPort.PREFIX);
    }
    return word.substring(OpenPort.PREFIX.length());
  }

  private static Peer peerAt(Line line, String address, Errors errors) {
    try {
      return line.endpoint().peer(address);
    } catch (IllegalArgumentException damaged) {
      throw errors.of(
          ErrorClass.PORT, "was given a port's name that has been cut short or changed");
    }
  }
}
