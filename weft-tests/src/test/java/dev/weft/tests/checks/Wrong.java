package dev.weft.tests.checks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a wrong program for {@link ProgramsMain}, and says what it must be told. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Wrong {
  /** How it is told. */
  enum Way {
    /** The call fails. */
    ERROR,
    /** The call fails under {@code --strict}, and otherwise one of the ranks warns. */
    DOUBT,
    /** The call fails under {@code --strict}, and otherwise nothing is said. */
    COSTLY,
    /** Finalize fails under {@code --strict}, and otherwise one of the ranks warns. */
    LEFTOVER,
    /** Finalize fails, at one of the ranks at least. */
    UNHEARD
  }

  Way way();

  /** The class of the call's error, without the dialect's {@code ERR_}. */
  String error() default "";

  /**
   * Each rank's message, or nothing. {@code {a}} stands for the program's line that ends in the
   * comment "a". What is found at the end leaves out the call that finds it.
   */
  String[] says();
}
