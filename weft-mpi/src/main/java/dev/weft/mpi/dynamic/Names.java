package dev.weft.mpi.dynamic;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.LocalRank;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Published names. Every job of one launcher sees them, until they are withdrawn. */
public final class Names {
  private static final int MOST_CHARS = 1024;

  private Names() {}

  public static void publish(LocalRank local, @Nullable String name, @Nullable String port) {
    String checked = name(local, name, ErrorClass.SERVICE);
    try {
      local.bootstrap().publish(checked, port(local, port));
    } catch (IOException failure) {
      throw failed(local, ErrorClass.SERVICE, "publish", checked, failure);
    }
  }

  public static Optional<String> lookUp(LocalRank local, @Nullable String name) {
    String checked = name(local, name, ErrorClass.NAME);
    try {
      return local.bootstrap().lookUp(checked);
    } catch (IOException failure) {
      throw failed(local, ErrorClass.NAME, "look up", checked, failure);
    }
  }

  public static void unpublish(LocalRank local, @Nullable String name, @Nullable String port) {
    String checked = name(local, name, ErrorClass.SERVICE);
    try {
      local.bootstrap().unpublish(checked, port(local, port));
    } catch (IOException failure) {
      throw failed(local, ErrorClass.SERVICE, "withdraw", checked, failure);
    }
  }

  private static String name(LocalRank local, @Nullable String name, ErrorClass errorClass) {
    return text(local, name, errorClass, "a name");
  }

  private static String port(LocalRank local, @Nullable String port) {
    return text(local, port, ErrorClass.PORT, "a port's name");
  }

  private static String text(
      LocalRank local, @Nullable String text, ErrorClass errorClass, String what) {
    local.checkOpen();
    if (text == null) {
      throw local.errors().isNull(errorClass, what);
    }
    if (text.isEmpty() || text.length() > MOST_CHARS) {
      throw local
          .errors()
          .of(
              errorClass,
              "needs %s of 1 to %s characters, but was given one of %s"
                  .formatted(what, MOST_CHARS, text.length()));
    }
    return text;
  }

  private static MpiException failed(
      LocalRank local, ErrorClass errorClass, String verb, String name, IOException failure) {
    return local
        .errors()
        .of(errorClass, "cannot " + verb + " '" + name + "': " + failure.getMessage());
  }
}
