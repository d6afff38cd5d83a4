package dev.weft.tests.ranks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * A class that keeps at most one core busy, as it mostly waits or simulates, and that does not mind
 * a neighbour. After the other classes, two JVMs share those with this mark.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Tag("light")
public @interface Light {}
