package dev.weft.selftest.scenario;

import dev.weft.fabric.FabricException;
import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.Request;
import dev.weft.selftest.trial.Violation;
import java.util.LinkedHashMap;
import java.util.Map;

/** Requests that race a close. Each must end: with the right data, or because a side has closed. */
final class Leftovers {
  private final Map<Request, Runnable> checks = new LinkedHashMap<>();

  void add(Request request) {
    add(request, () -> {});
  }

  void add(Request request, Runnable checkOnSuccess) {
    checks.put(request, checkOnSuccess);
  }

  void addUnmatched(Request request) {
    add(
        request,
        () -> {
          throw new Violation(request + " has succeeded, although nothing matches it");
        });
  }

  /** For after this side's close has returned. */
  void checkEnded() {
    checks.forEach(
        (request, check) -> {
          if (!request.isDone()) {
            throw new Violation(request + " is still under way, although its endpoint has closed");
          }
          request.failure().ifPresentOrElse(Leftovers::checkIsClose, check);
        });
  }

  private static void checkIsClose(FabricException failure) {
    if (failure.reason() != Reason.CLOSED && failure.reason() != Reason.PEER_CLOSED) {
      throw failure;
    }
  }
}
