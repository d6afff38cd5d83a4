package dev.weft.tests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Light;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dependencies point down only. */
@Light
class LayersTest {
  /** Each package of the two libraries, and the others that it may use. */
  private static final Map<String, String> USES =
      Map.ofEntries(
          Map.entry("fabric", "fabric.."),
          Map.entry(
              "fabric.engine",
              "fabric.match fabric.memory fabric.platform fabric.settings fabric.transport"),
          Map.entry("fabric.linux", "fabric.memory"),
          Map.entry("fabric.match", ""),
          Map.entry("fabric.memory", ""),
          Map.entry("fabric.platform", "fabric.linux"),
          Map.entry("fabric.provider", ""),
          Map.entry("fabric.settings", ""),
          Map.entry("fabric.transport", "fabric.memory fabric.platform"),
          Map.entry(
              "fabric.transport.library",
              "fabric.linux fabric.memory fabric.platform fabric.provider fabric.settings fabric.transport"),
          Map.entry("fabric.transport.self", "fabric.memory fabric.transport"),
          Map.entry(
              "fabric.transport.shm",
              "fabric.linux fabric.memory fabric.settings fabric.transport"),
          Map.entry(
              "fabric.transport.tcp",
              "fabric.linux fabric.memory fabric.platform fabric.settings fabric.transport"),
          Map.entry(
              "fabric.setup",
              "fabric.linux fabric.platform fabric.provider fabric.settings fabric.transport.."),
          Map.entry("mpi", "mpi.."),
          Map.entry("mpi.boot", "fabric.settings"),
          Map.entry("mpi.foreign", "fabric.linux fabric.platform fabric.settings mpi.boot"),
          Map.entry(
              "mpi.core",
              "fabric.. mpi mpi.boot mpi.error mpi.foreign mpi.reduce mpi.schedule mpi.survive mpi.trace mpi.type"),
          Map.entry("mpi.diagnosis", "fabric.. mpi.boot mpi.core mpi.error mpi.report"),
          Map.entry("mpi.report", "fabric.transport mpi.boot mpi.core mpi.error mpi.type"),
          Map.entry("mpi.dynamic", "fabric.. mpi mpi.core mpi.error mpi.reduce mpi.type mpi.boot"),
          Map.entry("mpi.error", "fabric.engine fabric.transport mpi mpi.boot"),
          Map.entry("mpi.file", "fabric.. mpi mpi.core mpi.error mpi.reduce mpi.type"),
          Map.entry("mpi.object", "fabric.settings mpi mpi.core mpi.error mpi.type"),
          Map.entry("mpi.pool", "fabric.. mpi mpi.core mpi.error mpi.object mpi.type"),
          Map.entry("mpi.reduce", "fabric.memory mpi.type"),
          Map.entry("mpi.survive", "fabric.engine fabric.memory fabric.transport"),
          Map.entry("mpi.topology", "mpi mpi.core mpi.error"),
          Map.entry("mpi.trace", "fabric.platform mpi.error"),
          Map.entry("mpi.type", "fabric.memory mpi mpi.error"),
          Map.entry("mpi.window", "fabric.. mpi mpi.core mpi.error mpi.reduce mpi.type"),
          Map.entry("mpi.schedule", ""));

  static Set<String> packages() {
    return USES.keySet();
  }

  @ParameterizedTest
  @MethodSource("packages")
  void aLibraryPackageUsesOnlyTheJdkAndThoseBelowIt(String name) {
    Stream<String> ours =
        Arrays.stream((name + " " + USES.get(name)).split(" ")).map(it -> "dev.weft." + it);
    assertUsesOnly("dev.weft." + name, ours.toArray(String[]::new));
  }

  @Test
  void everyLibraryPackageHasARule() {
    assertThat(
            Product.CLASSES
                .that(resideInAnyPackage(Product.under(Product.FABRIC, Product.MPI)))
                .stream()
                .map(type -> type.getPackageName().substring("dev.weft.".length()))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(packages());
  }

  @Test
  void theDialectUsesMpiAndHoldsNoFabricTypes() {
    assertUsesOnly(Product.DIALECT + "..", Product.under(Product.DIALECT, Product.MPI));
  }

  @Test
  void soDoesTheDialectOfMpjExpress() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(Product.under(Product.DIALECT, Product.MPI, "java", "org.jspecify"))
        .check(Product.MPJ_CLASSES);
  }

  @ParameterizedTest
  @ValueSource(strings = {Product.OFI, Product.UCX})
  void aProviderKnowsNothingOfTheProtocol(String provider) {
    assertUsesOnly(provider, provider, Product.FABRIC + ".provider", Product.FABRIC + ".linux");
  }

  @Test
  void theBenchmarksUseOnlyWhatAProgramCould() {
    assertUsesOnly(
        Product.BENCH + "..", Product.BENCH + "..", Product.DIALECT, Product.MPI, Product.FABRIC);
  }

  @Test
  void theScenariosUseOnlyTheFabricsPublicApi() {
    String scenarios = Product.SELFTEST + ".scenario";
    String trials = Product.SELFTEST + ".trial";
    assertUsesOnly(trials, trials, Product.FABRIC);
    assertUsesOnly(scenarios, scenarios, trials, Product.FABRIC);
  }

  @Test
  void theSelftestUsesOnlyWhatAProgramCould() {
    assertUsesOnly(Product.SELFTEST + "..", Product.SELFTEST + "..", Product.FABRIC, Product.MPI);
  }

  @Test
  void theSimulatorUsesNoDialectAndItsPackagesFormNoCycle() {
    assertUsesOnly(
        Product.SIM + "..",
        Product.under(Product.SIM, Product.FABRIC, Product.MPI, "jdk.management"));
    slices().matching(Product.SIM + ".(*)..").should().beFreeOfCycles().check(Product.CLASSES);
  }

  @Test
  void theExtensionUsesNoDialectAndARankNeedsNoJUnit() {
    String script = Product.JUNIT + ".script";
    String process = Product.JUNIT + ".process";
    assertUsesOnly(script, script, Product.MPI);
    assertUsesOnly(process, Product.under(process, script, Product.FABRIC, Product.MPI));
    assertUsesOnly(
        Product.JUNIT,
        Product.under(
            Product.JUNIT,
            Product.SIM,
            Product.FABRIC,
            Product.MPI,
            "org.junit",
            "org.opentest4j"));
  }

  @Test
  void theCommandLineUsesNoDialect() {
    noClasses()
        .that()
        .resideInAPackage(Product.CLI + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(Product.DIALECT)
        .check(Product.CLASSES);
  }

  @Test
  void theInternalsOfMpiUseFourOfItsExportedTypes() {
    noClasses()
        .that()
        .resideInAPackage(Product.MPI + ".*..")
        .should()
        .dependOnClassesThat(
            describe(
                "are other exported types",
                type ->
                    type.getPackageName().equals(Product.MPI)
                        && !Set.of("MpiException", "ErrorClass", "SendMode", "Codec")
                            .contains(type.getSimpleName())))
        .check(Product.CLASSES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"weft-fabric", "weft-ofi", "weft-ucx", "weft-mpi", "weft-openmpi", "weft-mpj"})
  void aLibraryNeedsOnlyTheJdkAtRunTime(String module) {
    Path classes = Path.of(System.getProperty("weft-test.home"), module, "target", "classes");
    assertThat(
            ModuleFinder.of(classes).findAll().stream()
                .flatMap(it -> it.descriptor().requires().stream())
                .filter(it -> !it.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
                .map(ModuleDescriptor.Requires::name))
        .contains("java.base")
        .allMatch(
            name ->
                name.startsWith("java.")
                    || name.startsWith("jdk.")
                    || name.startsWith("dev.weft."));
  }

  private static void assertUsesOnly(String user, String... used) {
    classes()
        .that()
        .resideInAPackage(user)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(used)
                .or(
                    resideInAnyPackage(
                        "java..",
                        "javax.crypto..",
                        "jdk.jfr..",
                        "jdk.net..",
                        "com.sun.management..",
                        "org.jspecify..")))
        .check(Product.CLASSES);
  }
}
