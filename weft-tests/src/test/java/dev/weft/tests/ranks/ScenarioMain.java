package dev.weft.tests.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Session;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import mpi.MPI;

/** A rank that runs scenarios. Its arguments say whether in the dialect, and which ones. */
final class ScenarioMain {
  static final String PASSED = "passed ";

  private static final Duration SCENARIO_LIMIT = Duration.ofSeconds(40);

  private ScenarioMain() {}

  public static void main(String[] args) throws Throwable {
    List<String> names = List.of(args[1].split(","));
    if (Boolean.parseBoolean(args[0])) {
      MPI.InitThread(args, MPI.THREAD_MULTIPLE);
      MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
      run(names, new DialectApi(MPI.COMM_WORLD), MPI.COMM_WORLD);
      MPI.Finalize();
    } else {
      try (Session session = Session.open()) {
        run(names, new NewApi(session.world()), session.world(), session);
      }
    }
  }

  private static void run(List<String> names, Api api, Object... others) throws Throwable {
    for (String name : names) {
      Thread watchdog = watch("rank " + api.rank() + " is stuck in " + name);
      try {
        invoke(name, Stream.concat(Stream.of(api), Stream.of(others)));
      } catch (InvocationTargetException failure) {
        System.err.println("rank " + api.rank() + " failed " + name);
        throw failure.getCause();
      }
      api.barrier();
      assertThat(api.tryProbe()).as("a message left over by %s", name).isEmpty();
      // Before the barrier, so that a failure in the next scenario cannot cut it off.
      System.out.println(PASSED + name);
      api.barrier();
      watchdog.interrupt();
    }
  }

  private static void invoke(String name, Stream<Object> components)
      throws ReflectiveOperationException {
    int hash = name.indexOf('#');
    Class<?> type = Class.forName(name.substring(0, hash));
    Constructor<?> constructor = type.getDeclaredConstructors()[0];
    Method method = type.getDeclaredMethod(name.substring(hash + 1));
    constructor.setAccessible(true);
    method.setAccessible(true);
    Class<?> wanted = constructor.getParameterTypes()[0];
    method.invoke(
        constructor.newInstance(components.filter(wanted::isInstance).findFirst().orElseThrow()));
  }

  private static Thread watch(String complaint) {
    Thread main = Thread.currentThread();
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                Thread.sleep(SCENARIO_LIMIT);
              } catch (InterruptedException finished) {
                return;
              }
              AssertionError stuck = new AssertionError(complaint);
              stuck.setStackTrace(main.getStackTrace());
              main.getUncaughtExceptionHandler().uncaughtException(main, stuck);
            });
  }
}
