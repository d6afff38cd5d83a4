package dev.weft.tests.ranks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that every rank of a job runs. It belongs to a record whose one component is the
 * world: a {@code Communicator}, an {@code Intracomm}, or an {@link Api} for either. It may also be
 * the {@code Session}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scenario {}
