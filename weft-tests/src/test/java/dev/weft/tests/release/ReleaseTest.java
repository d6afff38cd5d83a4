package dev.weft.tests.release;

import static dev.weft.tests.Command.HOME;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The commands that make a release, in clones of the last commit. Each test takes minutes. */
@EnabledIfSystemProperty(named = "weft-test.release", matches = "true")
@Timeout(value = 20, unit = MINUTES)
class ReleaseTest {
  @TempDir Path directory;

  private Path cloneAs(String name) {
    Path clone = directory.resolve(name);
    Command.of("git", "clone", "--no-tags", HOME, clone).run().expect(0);
    return clone;
  }

  private static Result shell(Path clone, String script) {
    return Command.of("sh", "-ec", script).in(clone).timeout(Duration.ofMinutes(9)).run();
  }

  @Test
  void twoBuildsGiveTheSameBytesWithSourcesAndJavadoc() throws IOException {
    String first = shell(cloneAs("one"), "dev/release").expect(0).stdout().strip();
    String second =
        shell(cloneAs("and another"), "umask 077; TZ=Asia/Kathmandu LC_ALL=C dev/release")
            .expect(0)
            .stdout()
            .strip();
    assertThat(Files.mismatch(Path.of(first), Path.of(second))).isEqualTo(-1);

    shell(directory, "tar -xzf one/target/*.tar.gz --strip-components 1").expect(0);
    for (String library :
        List.of("fabric", "ofi", "ucx", "mpi", "openmpi", "mpj", "sim", "junit")) {
      assertThat(entries(library, "sources")).contains("module-info.java");
      assertThat(entries(library, "javadoc"))
          .contains("dev.weft." + library + "/module-summary.html");
    }
    assertThat(entries("mpi", "javadoc"))
        .contains("dev.weft.mpi/dev/weft/mpi/Session.html")
        .noneMatch(name -> name.contains("dev/weft/mpi/core"));
  }

  private List<String> entries(String library, String kind) throws IOException {
    try (Stream<Path> files = Files.walk(directory.resolve("maven/dev/weft/weft-" + library))) {
      Path jar = files.filter(it -> it.toString().endsWith(kind + ".jar")).findAny().orElseThrow();
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        return zip.stream().map(ZipEntry::getName).toList();
      }
    }
  }

  @Test
  void theApiCheckAllowsChangesInsideButNotToWhatIsExported() {
    Path clone = cloneAs("clone");
    String release =
        """
        for package in dev.weft.mpi dev.weft.mpi.core; do
          echo "package $package; public class Old { public void gone() {} }" \\
            >weft-mpi/src/main/java/$(echo $package | tr . /)/Old.java
        done
        git add . && git -c user.name=test -c user.email=test commit -m Release && git tag v1
        """;
    String removal = "sed -i s/gone/other/ weft-mpi/src/main/java/dev/weft/mpi/%s; dev/api-check";
    shell(clone, release).expect(0);

    assertThat(shell(clone, removal.formatted("core/Old.java")).expect(0).stdout())
        .contains("the API of v1 is intact");
    assertThat(shell(clone, removal.formatted("Old.java")).expect(1).stdout())
        .contains("dev.weft.mpi.Old.gone():METHOD_REMOVED");
  }
}
