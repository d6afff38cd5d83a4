package dev.weft.tests.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.lang.ArchCondition;
import dev.weft.tests.ranks.Light;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Many ranks can share a JVM, and a simulator can stand in for their time and their threads. */
@Light
class IsolationTest {
  private static final String[] LIBRARIES =
      Product.under(Product.FABRIC, Product.OFI, Product.UCX, Product.MPI);
  private static final String PLATFORM = Product.FABRIC + ".platform";

  /** Final fields of these types can still change, or let what they hold change. */
  private static final Pattern MUTABLE =
      Pattern.compile(
          "java\\.util\\..*|java\\.nio\\..*|java\\.lang\\.(ThreadLocal|StringBuilder)|.*\\.(Span|Scratch|Libc)|\\[.*");

  /** Tables that nothing writes. */
  private static final Set<String> CONSTANTS =
      Set.of(
          Product.FABRIC + ".linux.Host.ARCHITECTURES",
          Product.OFI + ".Offers.ON_SOCKETS",
          Product.OFI + ".Offers.WITHIN_A_HOST",
          Product.OFI + ".OfiNic.WAKE_BY_THEMSELVES",
          Product.FABRIC + ".memory.Copier.ELEMENTS",
          Product.FABRIC + ".memory.RawCopy.BY_KIND",
          Product.FABRIC + ".memory.Copier.SHIFTS",
          Product.MPI + ".type.Element.BY_CODE",
          Product.MPI + ".type.TypeMap.PRIMITIVES",
          Product.MPI + ".schedule.Schedule.METHODS");

  private static final Pattern TIME_AND_THREADS =
      Pattern.compile(
          String.join(
              "|",
              "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)",
              "java\\.time\\.(\\w+\\.now|(Clock|InstantSource)\\..*)",
              "java\\.lang\\.Thread\\.(<init>|start\\w*|of\\w+|sleep|yield|join|onSpinWait)",
              "java\\.util\\.(Timer|concurrent\\.(locks\\.\\w+|\\w*Executor\\w*|ForkJoin\\w+))\\..*",
              "java\\.util\\.concurrent\\.(CountDownLatch|Semaphore|CyclicBarrier|Phaser)\\..*",
              "java\\.util\\.concurrent\\..*\\.(sleep|\\w+Async)",
              ".*\\.wait"));

  @Test
  void thereIsNoMutableStaticState() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideInAnyPackage(LIBRARIES)
        .and()
        .doNotHaveModifier(JavaModifier.SYNTHETIC)
        .should(
            ArchCondition.from(
                DescribedPredicate.<JavaField>describe("be constants", IsolationTest::isConstant)))
        .check(Product.CLASSES);
  }

  private static boolean isConstant(JavaField field) {
    return field.getModifiers().contains(JavaModifier.FINAL)
        && (!MUTABLE.matcher(field.getRawType().getName()).matches()
            || CONSTANTS.contains(field.getFullName()));
  }

  @Test
  void onlyThePlatformUsesTheClockParksOrMakesThreads() {
    // Wrappers makes a thread as a sample, and never starts it.
    assertThat(classesThatAccess(TIME_AND_THREADS, LIBRARIES))
        .containsExactlyInAnyOrder(
            PLATFORM + ".SystemPlatform",
            PLATFORM + ".SystemPlatform$OwnThread",
            Product.FABRIC + ".memory.Wrappers$Samples");
  }

  @Test
  void onlyTheLowestPackagesUseRawMemoryOrDowncalls() {
    Pattern raw =
        Pattern.compile(
            "java\\.lang\\.foreign\\.(Linker|SymbolLookup)\\b.*|.*\\.(RawMemory|Libc|Sockets|Epoll)\\..*|.*\\.(reinterpret|ofAddress|withTargetLayout|wrapAddress)");
    assertThat(
            classesThatAccess(raw, "..")
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .distinct())
        .containsExactlyInAnyOrder(
            PLATFORM,
            Product.FABRIC + ".memory",
            Product.FABRIC + ".linux",
            Product.FABRIC + ".transport.shm",
            Product.FABRIC + ".transport.tcp",
            Product.FABRIC + ".transport.library",
            // For the descriptor of a doorbell.
            Product.FABRIC,
            // To become the rank of another launcher, and to outlive a signal.
            Product.CLI + ".host",
            // To die of a signal.
            Product.CLI + ".job");
  }

  @Test
  void nothingUsesUnsafeOrJni() {
    for (JavaClasses classes : List.of(Product.CLASSES, Product.MPJ_CLASSES)) {
      noClasses()
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("sun..", "jdk.internal..")
          .check(classes);
      methods().should().notHaveModifier(JavaModifier.NATIVE).check(classes);
    }
  }

  private static Stream<String> classesThatAccess(Pattern members, String... packages) {
    return Product.CLASSES.that(resideInAnyPackage(packages)).stream()
        .filter(
            type ->
                type.getAccessesFromSelf().stream()
                    .anyMatch(
                        access ->
                            members
                                .matcher(access.getTargetOwner().getName() + "." + access.getName())
                                .matches()))
        .map(JavaClass::getName);
  }
}
