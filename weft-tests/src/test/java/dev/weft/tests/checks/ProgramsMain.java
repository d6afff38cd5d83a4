package dev.weft.tests.checks;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Scenario;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * A rank that runs the methods of records as programs, each on a communicator named "own", and
 * prints their errors. Its arguments say whether in the dialect, and name the records.
 */
final class ProgramsMain {
  /** Stands for a program's name where Finalize or close has failed. */
  static final String END = "end";

  private ProgramsMain() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    List<Method> programs = new ArrayList<>();
    for (int i = 1; i < args.length; i++) {
      programs.addAll(programsOf(Class.forName(args[i])));
    }
    if (Boolean.parseBoolean(args[0])) {
      runInDialect(programs);
    } else {
      runInNewApi(programs);
    }
  }

  static List<Method> programsOf(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(it -> it.isAnnotationPresent(Wrong.class) || it.isAnnotationPresent(Scenario.class))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  private static void runInDialect(List<Method> programs) throws ReflectiveOperationException {
    MPI.Init(new String[0]);
    MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    for (Method program : programs) {
      Intracomm own = MPI.COMM_WORLD.dup();
      own.setName("own");
      run(program, own, own.getRank());
      MPI.COMM_WORLD.barrier();
    }
    try {
      MPI.Finalize();
    } catch (MPIException error) {
      print(END, error);
    }
  }

  private static void runInNewApi(List<Method> programs) throws ReflectiveOperationException {
    try (Session session = Session.open()) {
      for (Method program : programs) {
        Communicator own = session.world().dup();
        own.setName("own");
        run(program, own, own.rank());
        session.world().barrier();
      }
    } catch (MpiException error) {
      print(END, error);
    }
  }

  private static void run(Method program, Object communicator, int rank)
      throws ReflectiveOperationException {
    Constructor<?> constructor = program.getDeclaringClass().getDeclaredConstructors()[0];
    try {
      program.invoke(constructor.newInstance(communicator, rank));
    } catch (InvocationTargetException thrown) {
      if (!(thrown.getCause() instanceof MPIException
          || thrown.getCause() instanceof MpiException)) {
        throw thrown;
      }
      print(program.getName(), thrown.getCause());
    }
  }

  private static void print(String program, Throwable error) throws IllegalAccessException {
    String errorClass = error instanceof MpiException known ? known.errorClass().name() : "";
    for (Field field : MPI.class.getFields()) {
      if (error instanceof MPIException known
          && field.getName().startsWith("ERR_")
          && field.getInt(null) == known.getErrorClass()) {
        errorClass = field.getName().substring("ERR_".length());
      }
    }
    System.out.println(program + " " + errorClass + " " + error.getMessage());
  }
}
