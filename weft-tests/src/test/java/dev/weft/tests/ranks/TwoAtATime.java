package dev.weft.tests.ranks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Optional;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs the tests of a class two at a time, since a short job leaves a core idle while it starts,
 * waits and ends. They must share nothing. Unlike JUnit's {@code @Execution}, this does not let the
 * class overlap with other classes, some of which need a quiet machine.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@TestMethodOrder(TwoAtATime.AnyOrder.class)
public @interface TwoAtATime {
  /** JUnit takes the mode of a class's tests, apart from the class's own, only from an orderer. */
  final class AnyOrder implements MethodOrderer {
    @Override
    public void orderMethods(MethodOrdererContext context) {}

    @Override
    public Optional<ExecutionMode> getDefaultExecutionMode() {
      return Optional.of(ExecutionMode.CONCURRENT);
    }
  }
}
