package dev.weft.tests.hang;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a program that hangs, and gives its report but for the first word. A name in braces stands
 * for the line of the program that ends in that name as a comment. Runs of spaces count as one.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Says {
  int ranks() default 2;

  /** Flags of {@code weft run}. */
  String flags() default "";

  /** The thread level of a program in the dialect. */
  int level() default 0;

  String value();
}
