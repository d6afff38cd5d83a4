package dev.weft.fabric.platform;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.Libc;
import java.util.Optional;
import java.util.stream.Stream;

/** Failures of a file system that the JDK reports only in the C library's words. */
public enum Errno {
  EPERM(1),
  ENOTDIR(20),
  EISDIR(21),
  ENOSPC(28),
  EROFS(30),
  ENAMETOOLONG(36),
  ELOOP(40),
  EDQUOT(122);

  private final int onLinux;

  Errno(int onLinux) {
    this.onLinux = onLinux;
  }

  /** The one that a message names in this process's language, if the C library can be asked. */
  public static Optional<Errno> namedIn(String message) {
    if (!Host.isSupported() || !Host.hasNativeAccess()) {
      return Optional.empty();
    }
    Libc libc = new Libc();
    return Stream.of(values())
        .filter(it -> message.contains(libc.describe(it.onLinux)))
        .findFirst();
  }
}
