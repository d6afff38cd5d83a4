package dev.weft.tests.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.sim.check.Finding;
import dev.weft.sim.check.MainMethod;
import dev.weft.sim.check.Search;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.Tape;
import dev.weft.sim.load.Classes;
import dev.weft.sim.network.Network;
import dev.weft.sim.schedule.Seed;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** A program to check in this JVM, with the settings that {@code weft check} would give it. */
record Subject(
    ClassLoader loader,
    MainMethod main,
    int ranks,
    Set<Integer> mortals,
    boolean comparesOutput,
    String input) {
  static Subject of(Class<?> main, int ranks, String... arguments) {
    return of(main.getClassLoader(), main.getName(), ranks, arguments);
  }

  static Subject of(ClassLoader loader, String main, int ranks, String... arguments) {
    return new Subject(
        loader, new MainMethod(main, List.of(arguments)), ranks, Set.of(), false, "");
  }

  Subject killing(Integer... victims) {
    return new Subject(loader, main, ranks, Set.of(victims), comparesOutput, input);
  }

  Subject comparingOutput() {
    return new Subject(loader, main, ranks, mortals, true, input);
  }

  Subject reading(String text) {
    return new Subject(loader, main, ranks, mortals, comparesOutput, text);
  }

  Scenario scenario() {
    return new Scenario(
        ranks,
        new Classes(loader, List.of()),
        main,
        Settings.defaults()
            .with(Setting.STRICT, "on")
            .with(Setting.SURVIVE, mortals.isEmpty() ? "off" : "on"),
        mortals,
        new Tape(new ByteArrayInputStream(input.getBytes(UTF_8))),
        /* variesRandomNumbers= */ !comparesOutput,
        Network.Sizes.USUAL,
        /* isRough= */ false);
  }

  Finding search(int schedules) throws InterruptedException {
    return search(schedules, Duration.ofSeconds(100));
  }

  Finding search(int schedules, Duration budget) throws InterruptedException {
    return new Search(scenario(), new Search.Plan(budget, schedules, comparesOutput))
        .run((_, _) -> {});
  }

  Finding replay(Seed seed) throws InterruptedException {
    return new Search(scenario(), new Search.Plan(Duration.ZERO, 1, comparesOutput)).replay(seed);
  }

  @Override
  public String toString() {
    return main.className().replaceFirst(".*[.$]", "");
  }
}
