package dev.weft.tests.hang;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Session;
import dev.weft.tests.Command;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;

/** Runs methods of a record whose components are a world, of either API, and the rank. */
public final class Programs {
  private Programs() {}

  /** Takes the class, the thread level, and the methods. */
  public static void main(String[] args) throws Exception {
    Class<?> type = Class.forName(args[0]);
    Constructor<?> constructor = type.getDeclaredConstructors()[0];
    List<String> names = List.of(args).subList(2, args.length);
    if (constructor.getParameterTypes()[0] == Intracomm.class) {
      MPI.InitThread(args, Integer.parseInt(args[1]));
      run(constructor.newInstance(MPI.COMM_WORLD, MPI.COMM_WORLD.getRank()), names);
      MPI.Finalize();
    } else {
      try (Session session = Session.open()) {
        Communicator world = session.world();
        run(constructor.newInstance(world, world.rank()), names);
      }
    }
  }

  private static void run(Object programs, List<String> names) throws Exception {
    for (String name : names) {
      programs.getClass().getDeclaredMethod(name).invoke(programs);
    }
  }

  static Command command(Class<?> type, int ranks, int level, String flags, String name) {
    return Job.ofNewApi(ranks)
        .with((Job.QUICK_START + " " + flags).strip())
        .command(Programs.class, type.getName(), level, name);
  }

  static Command command(Method program, String flags) {
    Says says = program.getAnnotation(Says.class);
    return command(
        program.getDeclaringClass(),
        says.ranks(),
        says.level(),
        flags + " " + says.flags(),
        program.getName());
  }

  /** The methods that have an annotation, by name. */
  static Stream<Method> with(Class<? extends Annotation> annotation, Class<?>... types) {
    return Stream.of(types)
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .filter(method -> method.isAnnotationPresent(annotation))
        .sorted(Comparator.comparing(Method::getName));
  }

  /** What a program must print to standard error, with its lines filled in. */
  static String expected(Method program) throws IOException {
    Class<?> type = program.getDeclaringClass();
    List<String> source =
        Files.readAllLines(
            Command.HOME.resolve(
                "weft-tests/src/test/java/" + type.getName().replace('.', '/') + ".java"));
    int start = find(source, 0, line -> line.contains(" " + program.getName() + "() "));
    return squeezed(
        "weft: "
            + Pattern.compile("\\{(\\w+)}")
                .matcher(program.getAnnotation(Says.class).value())
                .replaceAll(
                    mark ->
                        type.getSimpleName()
                            + ".java:"
                            + (1
                                + find(
                                    source, start, line -> line.endsWith("// " + mark.group(1))))));
  }

  private static int find(List<String> lines, int from, Predicate<String> test) {
    return IntStream.range(from, lines.size())
        .filter(i -> test.test(lines.get(i)))
        .findFirst()
        .orElseThrow();
  }

  static String squeezed(String text) {
    return text.lines()
        .map(line -> line.strip().replaceAll(" +", " "))
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  /** Stands for work that takes longer than any test. */
  static void computeForEver() {
    pause(600_000);
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
