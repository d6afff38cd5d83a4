package dev.weft.fabric.linux;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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
    return "native calls need Linux on amd64, aarch64 or riscv64, and this is "
        + System.getProperty("os.name")
        + " on "
        + System.getProperty("os.arch");
  }

  /**
   * Whether a process has ended, or no longer holds a file in memory under this descriptor. One
   * that is ending refuses access to its descriptors, and a number that is used again may name
   * anything.
   */
  public static boolean hasLetGo(long pid, int descriptor) {
    Path process = Path.of("/proc", Long.toString(pid));
    try {
      return Files.readString(process.resolve("statm")).startsWith("0 ")
          || !Files.readSymbolicLink(process.resolve("fd/" + descriptor))
              .toString()
              .startsWith("/memfd:");
    } catch (IOException failure) {
      return failure instanceof NoSuchFileException || Files.notExists(process);
    }
  }

  public static boolean hasNativeAccess() {
    return Host.class.getModule().isNativeAccessEnabled();
  }

  /** Unless it was told to refuse, the JVM grants native access on first use, with a warning. */
  @SuppressWarnings("restricted")
  public static boolean askForNativeAccess() {
    try {
      return hasNativeAccess() || MemorySegment.NULL.reinterpret(1).byteSize() == 1;
    } catch (IllegalCallerException refused) {
      return false;
    }
  }

  /** The JVM's flag that would give native access. */
  public static String nativeAccessFlag() {
    Module module = Host.class.getModule();
    return "--enable-native-access=" + (module.isNamed() ? module.getName() : "ALL-UNNAMED");
  }
}
