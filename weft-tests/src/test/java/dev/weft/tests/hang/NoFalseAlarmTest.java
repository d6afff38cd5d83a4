package dev.weft.tests.hang;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import mpi.MPI;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slow programs end as they would have, and nothing is said. */
class NoFalseAlarmTest {
  @TestFactory
  Stream<DynamicTest> aSlowProgramIsLeftAlone() {
    Map<String, Callable<?>> checks = new LinkedHashMap<>();
    for (Method program :
        Programs.with(Slow.class, SlowSessions.class, SlowDialect.class).toList()) {
      String transport = checks.size() % 2 == 0 ? "shm" : "tcp";
      checks.put(program.getName() + " on " + transport, () -> check(program, transport));
    }
    return Batch.of(5, checks);
  }

  private static Result check(Method program, String transport) {
    Class<?> type = program.getDeclaringClass();
    String flags = "--transport " + transport + " " + program.getAnnotation(Slow.class).flags();
    try (Running job =
        Programs.command(type, type == SlowDialect.class ? 3 : 2, 0, flags, program.getName())
            .start()) {
      if (program.getName().contains("StandardInput")) {
        Programs.pause(2 * SlowSessions.MILLIS);
      }
      job.finishInput(new byte[] {'\n'});
      Result result = job.await().expect(0);
      assertThat(result.stderr()).isEmpty();
      return result;
    }
  }

  /** It promises nothing about threads, and names its own as the library or the JVM might. */
  public static final class PlainInit {
    public static void main(String[] args) {
      MPI.Init(args);
      Runnable sender =
          () -> {
            Programs.pause(SlowSessions.MILLIS);
            MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 0, 0);
          };
      Thread.ofPlatform().name(args[0]).start(sender);
      MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 0, 0);
      MPI.Finalize();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"weft-watch", "Cleaner-1"})
  void aThreadOfAnyNameThatSendsLaterAfterAPlainInit(String name) {
    Job job = Job.ofDialect(1).with(Job.QUICK_START);
    assertThat(job.command(PlainInit.class, name).run().expect(0).stderr()).isEmpty();
  }

  /** A thread that is woken while it is suspended goes on looking as if it waited. */
  record Debugged(Communicator world, int rank) {
    void run() {
      Semaphore go = new Semaphore(0);
      Thread.ofPlatform()
          .name("sender")
          .start(
              () -> {
                go.acquireUninterruptibly();
                world.send(Data.of(new int[1]), 0, 0);
              });
      IO.println("started");
      IO.readln();
      go.release();
      world.recv(Data.of(new int[1]), 0, 0);
    }
  }

  @Test
  void aThreadThatADebuggerHolds() throws Exception {
    String agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
    try (Running job = Programs.command(Debugged.class, 1, 0, agent, "run").start()) {
      VirtualMachine debugged =
          attach(
              job.awaitStdout(text -> text.contains("started"))
                  .replaceAll("(?s).*address: (\\d+).*", "$1"));
      ThreadReference sender =
          debugged.allThreads().stream()
              .filter(it -> it.name().equals("sender"))
              .findFirst()
              .orElseThrow();
      while (sender.status() != ThreadReference.THREAD_STATUS_WAIT) {
        Programs.pause(10);
      }
      sender.suspend();
      job.finishInput(new byte[] {'\n'});
      Programs.pause(SlowSessions.MILLIS);
      sender.resume();
      assertThat(job.await().expect(0).stderr()).isEmpty();
    }
  }

  private static VirtualMachine attach(String port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(it -> it.name().endsWith("SocketAttach"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    return connector.attach(arguments);
  }
}
