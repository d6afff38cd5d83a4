package dev.weft.tests.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** What a job of wrong programs has said, to be held against what each must be told. */
final class Catalogue {
  private static final String WARNING = "weft: warning: ";

  private final boolean isStrict;
  private final Result result;

  // Both as "rank 1: ...", and without the call if that is the one which leaves the job.
  private final List<String> warnings = new ArrayList<>();
  private final List<String> findings = new ArrayList<>();

  private Catalogue(boolean isStrict, Result result) {
    this.isStrict = isStrict;
    this.result = result;
    result
        .stderr()
        .lines()
        .forEach(line -> warnings.add(withoutLeaving(line.replace(WARNING, ""))));
    for (String error : errorsOf(ProgramsMain.END)) {
      String message = withoutLeaving(error.substring(error.indexOf(' ') + 1));
      String rank = message.substring(0, message.indexOf(": ") + 2);
      findings.addAll(List.of(message.replace(". It also ", "\n" + rank).split("\n")));
    }
  }

  /** Runs the programs in one job, and reports each as a test. */
  static DynamicNode run(Job job, Class<?>... types) {
    List<String> names = Stream.of(types).map(Class::getName).toList();
    Result result =
        job.command(
                ProgramsMain.class,
                Stream.concat(Stream.of(job.dialect()), names.stream()).toArray())
            .run();
    Catalogue catalogue = new Catalogue(job.flags().contains("--strict"), result);
    List<Method> programs =
        Stream.of(types).flatMap(type -> ProgramsMain.programsOf(type).stream()).toList();
    assertThat(programs).isNotEmpty();
    return DynamicContainer.dynamicContainer(
        job.toString(),
        Stream.concat(
            programs.stream()
                .map(it -> DynamicTest.dynamicTest(it.getName(), () -> catalogue.check(it))),
            Stream.of(
                DynamicTest.dynamicTest("nothingElse", () -> catalogue.checkRest(programs)))));
  }

  private void check(Method program) {
    Wrong wrong = program.getAnnotation(Wrong.class);
    List<String> expected = messagesOf(program);
    boolean fails =
        wrong != null
            && switch (wrong.way()) {
              case ERROR -> true;
              case DOUBT, COSTLY -> isStrict;
              case LEFTOVER, UNHEARD -> false;
            };
    assertThat(errorsOf(program.getName()))
        .as(program.getName())
        .containsExactlyInAnyOrderElementsOf(
            fails ? expected.stream().map(it -> wrong.error() + " " + it).toList() : List.of());
    if (wrong == null || fails || wrong.way() == Wrong.Way.COSTLY) {
      return;
    }
    if (wrong.way() == Wrong.Way.UNHEARD) {
      assertThat(findings).as(program.getName()).containsAnyElementsOf(expected);
    } else if (isStrict) {
      assertThat(findings).as(program.getName()).containsAll(expected);
    } else {
      assertThat(warnings)
          .as(program.getName())
          .filteredOn(expected::contains)
          .as("%s in %s", expected, warnings)
          .hasSize(1);
    }
  }

  private void checkRest(List<Method> programs) {
    result.expect(0);
    assertThat(warnings)
        .isSubsetOf(
            isStrict ? List.of() : messagesOf(programs, Wrong.Way.DOUBT, Wrong.Way.LEFTOVER));
    assertThat(findings)
        .isSubsetOf(
            messagesOf(
                programs, Wrong.Way.UNHEARD, isStrict ? Wrong.Way.LEFTOVER : Wrong.Way.UNHEARD));
  }

  private List<String> errorsOf(String program) {
    return result.lines().stream()
        .filter(line -> line.startsWith(program + " "))
        .map(line -> line.substring(program.length() + 1))
        .toList();
  }

  private List<String> messagesOf(List<Method> programs, Wrong.Way... ways) {
    return programs.stream()
        .filter(
            it ->
                it.isAnnotationPresent(Wrong.class)
                    && List.of(ways).contains(it.getAnnotation(Wrong.class).way()))
        .flatMap(it -> messagesOf(it).stream())
        .toList();
  }

  /** A part in brackets is said only under {@code --strict}. */
  private List<String> messagesOf(Method program) {
    Wrong wrong = program.getAnnotation(Wrong.class);
    List<String> messages = new ArrayList<>();
    for (int rank = 0; wrong != null && rank < wrong.says().length; rank++) {
      String text = wrong.says()[rank].replaceAll("\\[(.*)]", isStrict ? "$1" : "");
      if (!text.isEmpty()) {
        messages.add(
            "rank "
                + rank
                + ": "
                + Markers.fill(text, program.getDeclaringClass(), program.getName()));
      }
    }
    return messages;
  }

  private static String withoutLeaving(String message) {
    return message.replaceFirst("(Finalize|close) at ProgramsMain.java:\\d+ ", "");
  }
}
