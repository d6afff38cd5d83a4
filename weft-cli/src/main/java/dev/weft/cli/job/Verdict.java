package dev.weft.cli.job;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/**
 * How a job ends.
 *
 * @param words what to tell the user, after the name of the culprit
 * @param culprit the process that is to blame, if one is
 */
record Verdict(int status, List<String> words, OptionalInt culprit) {
  static final int FAILURE = 1;
  static final int TIMEOUT = 110;
  private static final int SIGNALLED = 128;
  private static final int SIGHUP = 1;
  private static final int SIGINT = 2;
  private static final int SIGPIPE = 13;
  private static final int SIGRTMAX = 64;

  /** The signals whose numbers are the same on every Unix. */
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          1, "SIGHUP", 2, "SIGINT", 3, "SIGQUIT", 4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9,
          "SIGKILL", 11, "SIGSEGV", 13, "SIGPIPE", 15, "SIGTERM");

  static final Verdict SUCCESS = new Verdict(0, List.of(), OptionalInt.empty());

  /** The JVM knows which signal it was, and exits with the status for that one. */
  static final Verdict INTERRUPTED =
      of(SIGNALLED + SIGINT, "interrupted by a signal, so the job was ended");

  static Verdict of(int status, String words) {
    return new Verdict(status, List.of(words), OptionalInt.empty());
  }

  static Verdict blaming(int process, int status, String cause) {
    return new Verdict(status, List.of(cause), OptionalInt.of(process));
  }

  /** An exit status has eight bits, and an aborted job must never look like a success. */
  static Verdict aborted(int process, int code, String cause) {
    int status = code & 0xFF;
    return blaming(process, status == 0 ? FAILURE : status, cause);
  }

  /** Like a shell, Java cannot tell death by signal 9 from {@code exit(137)}. */
  static Verdict exited(int process, int status) {
    String signal = SIGNALS.get(status - SIGNALLED);
    String cause =
        signal == null
            ? "exited with status " + status
            : "was killed by " + signal + " (status " + status + ")";
    return blaming(process, status, cause);
  }

  /** The words in full, given the name of each process. */
  List<String> sentences(IntFunction<String> names) {
    String subject = culprit.isPresent() ? names.apply(culprit.getAsInt()) + " " : "";
    return words.stream().map(text -> subject + text).toList();
  }

  /** This death, as news of a job that goes on. */
  Verdict survived() {
    return with("; the job goes on without it");
  }

  /** This death, as the end of a job that was to go on. */
  Verdict ofTheLast() {
    return with(", and no rank has survived");
  }

  private Verdict with(String sequel) {
    return new Verdict(status, words.stream().map(text -> text + sequel).toList(), culprit);
  }

  boolean isSignal() {
    return status > SIGNALLED && status <= SIGNALLED + SIGRTMAX;
  }

  /** Whether this is death by a signal that a terminal sends to the launcher at the same time. */
  boolean mayBeTheTerminals() {
    return status == SIGNALLED + SIGINT || status == SIGNALLED + SIGHUP;
  }

  /** A reader that has seen enough, such as {@code head}, ends a job as quietly as any command. */
  static Verdict outputFailed(IOException failure) {
    return "Broken pipe".equals(failure.getMessage())
        ? new Verdict(SIGNALLED + SIGPIPE, List.of(), OptionalInt.empty())
        : of(FAILURE, "cannot write the job's output: " + failure.getMessage());
  }
}
