package dev.weft.mpi.core;

import dev.weft.mpi.error.CallSite;
import org.jspecify.annotations.Nullable;

/** Where a call was made. Taking a stack is cheaper than reading it, so that waits until asked. */
final class Origin {
  private @Nullable Throwable stack;
  private CallSite site;

  private Origin(@Nullable Throwable stack, CallSite site) {
    this.stack = stack;
    this.site = site;
  }

  static Origin here() {
    return new Origin(new Throwable(), CallSite.UNKNOWN);
  }

  static Origin of(CallSite site) {
    return new Origin(null, site);
  }

  synchronized CallSite site() {
    if (stack != null) {
      site = CallSite.of(stack.getStackTrace());
      stack = null;
    }
    return site;
  }
}
