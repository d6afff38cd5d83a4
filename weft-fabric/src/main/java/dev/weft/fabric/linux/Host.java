package dev.weft.fabric.linux;

import java.util.Set;

/** Says whether {@link Libc} may be loaded here. */
public final class Host {
  private static final Set<String> ARCHITECTURES = Set.of("amd64", "aarch64", "riscv64");

  private Host() {}

  public static boolean isSupported() {
    return "Linux".equals(System.getProperty("os.name"))
        && ARCHITECTURES.contains(System.getProperty("os.arch", ""));
  }

  /** Why {@link #isSupported} is false. */
  public static String whyNot() {
    return "shared memory needs Linux on amd64, aarch64 or riscv64, and this is "
        + System.getProperty("os.name")
        + " on "
        + System.getProperty("os.arch");
  }
}
