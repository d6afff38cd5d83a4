package dev.weft.fabric.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The calls with which this process ends while another is about to kill it. */
public final class OwnProcess extends Downcalls {
  private static final int FIONREAD = 0x541b;

  /** Whether standard output or standard error is a pipe whose reader has yet to take something. */
  public boolean hasUnreadOutput() {
    return isUnread(1) || isUnread(2);
  }

  private boolean isUnread(int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
              .toString()
              .startsWith("pipe:")
          && checked("ioctl", descriptor, FIONREAD, scratch.address(), 0) == 0
          && scratch.get(JAVA_INT, 0) > 0;
    } catch (IOException closed) {
      return false;
    }
  }

  /** Does not return. {@code Runtime.halt} would first wait 0.3 s for threads in native calls. */
  public void exit(int status) {
    call(find("_exit"), status, 0, 0, 0, 0, 0);
  }
}
