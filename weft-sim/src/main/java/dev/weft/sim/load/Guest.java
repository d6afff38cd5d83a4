package dev.weft.sim.load;

import dev.weft.fabric.setup.Simulation;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** A simulated process, as the program's own code sees it. */
public interface Guest extends Simulation {
  /** Ends the process. It always throws. */
  Error exit(int status, boolean runsHooks);

  /** Reads the clock, which takes long enough for the program to see it move. */
  long readClock();

  void sleep(long nanos);

  /** A step of a busy wait. */
  void spin();

  /**
   * Waits until a future is done, or no task of the library is left to bring that about.
   *
   * @return false if time has run out
   */
  boolean await(Future<?> future, long timeoutNanos);

  long nextSeed();

  Map<String, String> environment();

  InputStream in();

  Outlet out();

  Outlet err();

  /** What runs when the process exits in an orderly way. */
  List<Thread> shutdownHooks();

  /** The program does something that no seed controls. The words follow its line. */
  void onUnrepeatable(String what);

  /** The program starts a thread. */
  void onThread();
}
