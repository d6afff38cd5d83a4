package dev.weft.mpi.object;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.io.ObjectInputFilter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What Java serialization may read: the limits of the settings, their filter and the JVM's. */
final class Sieve {
  private final long mostDepth;
  private final long mostBytes;
  private final @Nullable ObjectInputFilter ofSettings;

  Sieve(Settings settings) {
    mostDepth = settings.number(Setting.OBJECT_DEPTH);
    mostBytes = settings.number(Setting.OBJECT_SIZE);
    ofSettings = ObjectInputFilter.Config.createFilter(settings.text(Setting.OBJECT_FILTER));
  }

  /** Why the next thing in a stream must not be read, or null if it may. */
  @Nullable String objection(ObjectInputFilter.FilterInfo next, @Nullable ObjectInputFilter ofJvm) {
    if (next.depth() > mostDepth) {
      return String.format(
          Locale.ROOT,
          "it is nested more deeply than %s, which is %,d",
          Setting.OBJECT_DEPTH.flag(),
          mostDepth);
    }
    if (next.arrayLength() > mostBytes) {
      return String.format(
          Locale.ROOT,
          "it has an array of %,d elements, but %s is %,d bytes",
          next.arrayLength(),
          Setting.OBJECT_SIZE.flag(),
          mostBytes);
    }
    // A task's wrapper or an error, which no user would think of allowing.
    boolean isOwn = nameOf(next).startsWith("dev.weft.mpi.");
    // No pattern could name a lambda's class. The class that it is written in has passed already.
    boolean isLambda = next.serialClass() != null && next.serialClass().isHidden();
    if (!isOwn && !isLambda && rejects(ofSettings, next)) {
      return Setting.OBJECT_FILTER.flag() + " rejects " + nameOf(next);
    }
    return rejects(ofJvm, next) ? "jdk.serialFilter rejects " + nameOf(next) : null;
  }

  private static boolean rejects(
      @Nullable ObjectInputFilter filter, ObjectInputFilter.FilterInfo next) {
    return filter != null && filter.checkInput(next) == ObjectInputFilter.Status.REJECTED;
  }

  private static String nameOf(ObjectInputFilter.FilterInfo next) {
    return next.serialClass() == null ? "it" : next.serialClass().getTypeName();
  }
}
