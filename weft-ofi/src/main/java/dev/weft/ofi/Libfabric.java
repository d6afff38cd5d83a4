package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.fabric.linux.Struct.textAt;
import static dev.weft.ofi.Abi.FID__OPS;
import static dev.weft.ofi.Abi.FI_ENOMEM;
import static dev.weft.ofi.Abi.FI_OPS__CLOSE;
import static dev.weft.ofi.Abi.FI_OPS__CONTROL;

import dev.weft.fabric.linux.NetworkLibrary;
import java.io.IOException;

/**
 * The loaded library. It exports few functions; the rest are found in tables that its objects point
 * to.
 */
final class Libfabric {
  /**
   * The version of the interface that Weft is written to, which every later library still offers.
   */
  static final int API_VERSION = 1 << 16 | 17;

  final NetworkLibrary library =
      NetworkLibrary.load(
          "libfabric.so.1", "install the package libfabric1 (Debian) or libfabric (Red Hat)");
  final String version;
  private final long strerror = library.function("fi_strerror");

  Libfabric() throws IOException {
    int number = (int) library.call(library.function("fi_version"), 0);
    version = "libfabric " + (number >> 16) + "." + (number & 0xFFFF);
    if (number < API_VERSION) {
      throw new IOException(version + " is too old: Weft needs 1.17 or later");
    }
  }

  /** A function in one of an object's tables. */
  static long method(long object, int table, int function) {
    return longAt(longAt(object + table) + function);
  }

  /** Returns an int result, or throws if it is an error. */
  int check(String call, long result) throws IOException {
    if ((int) result < 0) {
      throw new IOException(call + " failed: " + describe(-(int) result));
    }
    return (int) result;
  }

  String describe(int error) {
    return textAt(library.call(strerror, error))
        + (error == FI_ENOMEM ? " (see ulimit -l, the limit on locked memory)" : "");
  }

  int control(long object, int command, long argument) {
    return (int)
        library.call(method(object, FID__OPS, FI_OPS__CONTROL), object, command, argument, 0);
  }

  /** Closes an object, unless it is null. */
  void close(long object) {
    if (object != 0) {
      library.call(method(object, FID__OPS, FI_OPS__CLOSE), object);
    }
  }
}
