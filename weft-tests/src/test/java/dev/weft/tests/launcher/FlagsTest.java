package dev.weft.tests.launcher;

import static dev.weft.tests.Command.mpirun;
import static dev.weft.tests.Command.weft;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.settings.Setting;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.networks.Namespace;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command lines of weft and mpirun. */
@TwoAtATime
class FlagsTest {
  private static List<String> words(String line) {
    return List.of(line.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          weft rnu                            | 'rnu' is not a command of weft; did you mean run?
          weft run --timout 3 echo            | did you mean --timeout?
          weft run -n 0 echo                  | -n is '0', but must be a number from 1 to 4096
          weft run -n                         | -n needs a value
          weft run -n 2                       | there is no program to run
          weft run -Xmx1g                     | there is no class, jar or source file after -Xmx1g
          weft run --eager-limit 9G echo      | --eager-limit is '9G', but must be a size from
          weft run --timeout -1 echo          | --timeout is '-1', but must be a number of seconds
          weft run --bind-to moon echo        | --bind-to is 'moon', but must be none,
          weft run --wdir /no/where echo      | --wdir is '/no/where', but there is no such
          weft run --host a,,b echo           | --host 'a,,b': '' is not a host's name
          weft run --host -oProxyCommand=x echo | '-oProxyCommand=x' is not a host's name
          weft run -x =1 echo                 | -x is '=1', but must be NAME or NAME=VALUE
          weft run -x WEFT_SHM_SLOTS=3 echo | WEFT_SHM_SLOTS is '3', but must be a power of two
          weft run no-such-command            | cannot find the command 'no-such-command'
          weft run Absent.java                | there is no readable file
          weft run -jar pom.xml               | as a jar
          weft classpath --api pvm            | --api is 'pvm', but must be openmpi or mpj
          mpirun -np 1 echo :                 | there is no program to run
          mpirun -np 1 echo : absent          | cannot find the command 'absent'
          mpirun -np 4096 echo : -np 1 echo   | the number of ranks is '4097'
          weft Hello.java                     | did you mean weft run Hello.java?
          weft run Hello.class                | did you mean java Hello?
          mpirun -hostfile hosts echo         | there is no hostfile hosts
          mpirun --map-by moon echo           | --map-by 'moon': give slot, node,
          mpirun --stdin 1 echo               | --stdin is not supported: standard input always
          mpirun -N 0 echo                    | --npernode is '0'
          mpirun --mca btl                    | --mca needs two values
          mpirun --mca btl_sm_eager_limit x echo | --mca btl_sm_eager_limit is 'x', but must be
          """)
  void aUsageErrorIsOneLineAndStartsNothing(String line, String message) {
    List<String> words = words(line);
    Result result = Command.bin(words.getFirst(), words.subList(1, words.size())).run().expect(2);
    assertThat(result.stderr()).startsWith("weft: ").contains(message).hasLineCount(1);
    assertThat(result.stdout()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "weft",
        "weft run",
        "weft inspect",
        "weft classpath",
        "mpirun",
        "mpiexec",
        "mpijavac"
      })
  void helpIsShortAndHasExamples(String command) {
    List<String> words = words(command + " --help");
    Result result = Command.bin(words.getFirst(), words.subList(1, words.size())).run().expect(0);
    assertThat(result.stdout()).startsWith("Usage: " + command).contains("Example");
    assertThat(result.lines()).hasSizeLessThan(40);
  }

  @Test
  void everySettingIsAFlagThatWinsOverItsVariable() {
    List<Setting> settings = List.of(Setting.values());
    List<String> flags = settings.stream().map(s -> s.flag() + "=" + s.defaultText()).toList();
    Command command = weft("run", "-n", 1, flags, "env");
    settings.forEach(setting -> command.env(setting.variable(), "nonsense"));
    assertThat(command.run().expect(0).lines())
        .containsAll(settings.stream().map(s -> s.variable() + "=" + s.defaultText()).toList());
  }

  @Test
  void aMisspeltVariableGetsOneNote() {
    assertThat(weft("run", "-n", 2, "true").env("WEFT_EAGER_LIMT", 1).run().expect(0).stderr())
        .contains("did you mean WEFT_EAGER_LIMIT?")
        .hasLineCount(1);
  }

  @Test
  void argumentsAreNotInterpreted() {
    List<String> words =
        List.of(
            "", "a b", "\"q\"", "@pom.xml", "$HOME", "${sys:user.dir}", "*", ":", "--help", "--");
    assertThat(weft("run", "-n", 1, "printf", "%s\\n", words).run().expect(0).lines())
        .isEqualTo(words);
    assertThat(weft("run", "-n", 1, "-x", "V=\"a,b\"=${x}", "printenv", "V").run().stdout())
        .isEqualTo("\"a,b\"=${x}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "xx_XX.UTF-8"})
  void textSurvivesAnAsciiLocaleWhichRanksKeep(String locale) {
    String script =
        "bin/weft run -n 1 sh -c 'echo $0 ${LC_ALL-unset} $LANG' $(printf 'gr\\303\\274n')";
    Result result = Command.of("sh", "-c", script).unset("LC_ALL").env("LANG", locale).run();
    assertThat(result.expect(0).lines()).containsExactly("grün unset " + locale);
  }

  @Test
  void bytesThatAreNotTextAreRefusedRatherThanChanged() {
    Command command = Command.of("sh", "-c", "bin/weft run echo $(printf '\\374')");
    assertThat(command.env("LC_ALL", "C").run().expect(2).stderr()).contains("is not UTF-8 text");
  }

  @Test
  void ranksAreNumberedThroughSeveralPrograms(@TempDir Path directory) throws IOException {
    List<String> show =
        List.of("sh", "-c", "echo $OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_SIZE $A$B $(pwd -P)");
    Result result =
        mpirun(words("-np 1 -x A=a -wdir /"), show, words(": -n 2 -x B=b -wd"), directory, show)
            .run()
            .expect(0);
    Path real = directory.toRealPath();
    assertThat(result.lines())
        .containsExactlyInAnyOrder("0/3 a /", "1/3 ab " + real, "2/3 ab " + real);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--np 3 --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader",
        "-c 3 -allow-run-as-root -oversubscribe -timeout 60 -mca btl ^openib",
        "-H localhost:2,localhost",
        "--map-by ppr:3:node",
        "-hosts localhost -ppn 3",
        "-n3"
      })
  void openMpiSpellingsAreAccepted(String flags) {
    Result result = Command.bin("mpiexec", words(flags), "echo", "x").run().expect(0);
    assertThat(result.lines()).hasSize(3);
    assertThat(result.stderr()).isEmpty();
  }

  @Test
  void mcaParametersAreMappedOrIgnoredWithOneNote() {
    String flags =
        "-np 2 --mca btl_vader_eager_limit 8192 --mca pml ob1 --mca mpi_yield_when_idle 1"
            + " --mca btl_vader_single_copy_mechanism none --mca btl self,sm --rank-by core";
    Result result = mpirun(words(flags), "env").run().expect(0);
    assertThat(result.lines())
        .contains(
            "WEFT_EAGER_LIMIT=8192",
            "WEFT_SPIN_MICROS=0",
            "WEFT_SINGLE_COPY=off",
            "WEFT_TRANSPORT=shm");
    assertThat(result.stderr())
        .isEqualTo("weft: ignoring what has no meaning in Weft: --mca pml ob1, --rank-by core\n");
  }

  @Test
  void ranksAreBoundOnlyOnRequest() {
    List<String> show = List.of("grep", "Cpus_allowed_list", "/proc/self/status");
    String free = Command.of(show).run().stdout().strip();
    int cores = Runtime.getRuntime().availableProcessors();
    assertThat(mpirun(show).run().expect(0).lines()).hasSize(cores).containsOnly(free);
    assertThat(mpirun("--bind-to", "hwthread", show).run().expect(0).lines())
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("\\S+\\s+\\d+"));
    String check =
        "cpu=$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//');"
            + " exec taskset -c $(cat /sys/devices/system/cpu/cpu$cpu/topology/thread_siblings_list)";
    assertThat(mpirun("-np", 1, "--bind-to", "core", show).run().expect(0).stdout())
        .isEqualTo(Command.of("sh", "-c", check + " \"$@\"", "sh", show).run().stdout());
  }

  @Test
  void infoShowsTheJdkAndTheSettingsInForce() {
    // It loads the network libraries.
    Namespace.requireOne();
    assertThat(Namespace.weft("info").env("WEFT_EAGER_LIMIT", "2K").run().expect(0).stdout())
        .contains(Runtime.version().toString(), "shm: available", "--eager-limit 2K")
        .contains(Arrays.stream(Setting.values()).map(Setting::help).toList());
  }
}
