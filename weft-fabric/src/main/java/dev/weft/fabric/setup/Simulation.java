package dev.weft.fabric.setup;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Transport;
import org.jspecify.annotations.Nullable;

/** A simulated process, which stands in for the machine, the network and the environment. */
public interface Simulation {
  /** The context class loader of such a process's threads. That needs no static state. */
  interface Loader {
    Simulation simulation();
  }

  /** That of the calling thread, if it is in one. */
  static @Nullable Simulation current() {
    return Thread.currentThread().getContextClassLoader() instanceof Loader loader
        ? loader.simulation()
        : null;
  }

  Platform platform();

  Settings settings();

  /** An id for an endpoint that belongs to no job. */
  long newEndpointId();

  /** Joins an endpoint to the simulated network. */
  Transport plugIn(long id);

  /**
   * Ends the simulation, since the program has asked for this, which it lacks. It always throws.
   */
  Error refuse(String what);
}
