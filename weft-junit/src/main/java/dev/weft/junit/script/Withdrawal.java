package dev.weft.junit.script;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A rank whose assumption fails withdraws, and the others run on. They may then fail only because
 * it has gone, which must not fail the test, or for a reason of their own, which must.
 */
public final class Withdrawal {
  /** Causes may form a ring. */
  private static final int MOST_CAUSES = 100;

  private static final Set<ErrorClass> OF_ABSENCE =
      Set.of(ErrorClass.PEER, ErrorClass.PEER_DIED, ErrorClass.MISMATCH);

  private Withdrawal() {}

  /** Whether it is JUnit's exception for an assumption. */
  public static boolean is(Throwable thrown) {
    return Stream.<Class<?>>iterate(thrown.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().equals("org.opentest4j.TestAbortedException"));
  }

  /** Whether it is a failure that no other rank's withdrawal explains. */
  public static boolean isOutweighedBy(Throwable thrown) {
    return !is(thrown)
        && Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
            .limit(MOST_CAUSES)
            .noneMatch(Withdrawal::mayBeOfAbsence);
  }

  /** A dialect's classes of error are out of reach here. */
  private static boolean mayBeOfAbsence(Throwable thrown) {
    return thrown instanceof MpiException error
        ? OF_ABSENCE.contains(error.errorClass())
        : thrown.getClass().getName().equals("mpi.MPIException");
  }
}
