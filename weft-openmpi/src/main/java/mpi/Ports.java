package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.dynamic.Connections;
import dev.weft.mpi.dynamic.OpenPort;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The ports that this process has open, which the dialect knows by their names. */
@Face
final class Ports {
  private static final Map<String, OpenPort> OPEN = new ConcurrentHashMap<>();

  private Ports() {}

  static String open() {
    LocalRank local = Lifecycle.running();
    OpenPort port = Handler.ofWorld().guard(() -> new OpenPort(local));
    OPEN.put(port.name(), port);
    return port.name();
  }

  static OpenPort named(@Nullable String name, Errors errors) {
    if (name == null) {
      throw errors.isNull(ErrorClass.PORT, "a port's name");
    }
    OpenPort port = OPEN.get(name.trim());
    if (port == null) {
      throw errors.of(
          ErrorClass.PORT, "was given a port that has been closed, or that another process opened");
    }
    return port;
  }

  static void close(@Nullable String name) {
    Errors errors = Lifecycle.running().errors();
    OpenPort port = Handler.ofWorld().guard(() -> named(name, errors));
    OPEN.remove(port.name());
    port.close();
  }

  /** How long an accept or a connect may wait. */
  static Duration timeout(@Nullable Info info, Errors errors) {
    String seconds = Info.hints(info).get("timeout");
    if (seconds == null) {
      return Connections.NO_LIMIT;
    }
    if (!seconds.matches("\\d{1,9}(\\.\\d{1,9})?")) {
      throw errors.of(
          ErrorClass.ARGUMENT,
          "was given '" + seconds + "' under the key timeout, but needs a number of seconds");
    }
    return Duration.parse("PT" + seconds + "S");
  }
}
