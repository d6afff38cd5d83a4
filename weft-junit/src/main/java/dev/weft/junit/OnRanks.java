package dev.weft.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Makes a method a test that every rank of a job runs. It needs no {@code @Test}, and may go with
 * {@code @ParameterizedTest} or {@code @RepeatedTest}.
 *
 * {@snippet :
 * @OnRanks(4)
 * void sums(Communicator world) {
 *   assertEquals(6, world.allReduce(world.rank(), Op.SUM));
 * }
 * }
 *
 * <p>Each rank has its own statics and its own instance of the class, on which it also runs the
 * {@code @BeforeEach} and {@code @AfterEach} methods. Any of these may take the rank's {@link
 * dev.weft.mpi.Session} or its world {@link dev.weft.mpi.Communicator}. If none does, the test
 * opens a session itself, or calls {@code MPI.Init}. The first rank to fail ends all of them.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(RanksExtension.class)
public @interface OnRanks {
  /** How many ranks, from 1 to 1,024. */
  int value();

  /**
   * Whether the ranks are real processes, which run once. Otherwise they are simulated, under many
   * schedules.
   */
  boolean processes() default false;

  /** How many schedules to try. */
  int schedules() default 50;

  /** When to start no further schedule. A job that has not ended once by then fails. */
  int seconds() default 60;

  /**
   * The one schedule to run, as a failure has printed it. The system property {@code
   * weft-junit.seed} does the same for every test that has none.
   */
  String seed() default "";
}
