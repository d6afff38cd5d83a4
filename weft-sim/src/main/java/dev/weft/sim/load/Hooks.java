package dev.weft.sim.load;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What a simulated program calls in place of the JDK's methods of the same names. The object of an
 * instance method comes first.
 */
@SuppressWarnings({"DoNotCallSuggester", "NamedLikeContextualKeyword"}) // As in the JDK.
public final class Hooks {
  private Hooks() {}

  /** There is one, since only a rank's copy of a class calls here. */
  private static Guest guest() {
    return Objects.requireNonNull(RankLoader.guest());
  }

  public static void exit(int status) {
    throw guest().exit(status, /* runsHooks= */ true);
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void halt(Runtime runtime, int status) {
    throw guest().exit(status, /* runsHooks= */ false);
  }

  public static void addShutdownHook(Runtime runtime, Thread hook) {
    guest().shutdownHooks().add(hook);
  }

  public static boolean removeShutdownHook(Runtime runtime, Thread hook) {
    return guest().shutdownHooks().remove(hook);
  }

  public static void setIn(InputStream stream) {
    throw guest().refuse("replaces standard input");
  }

  public static void setOut(PrintStream stream) {
    guest().out().redirect(stream);
  }

  public static void setErr(PrintStream stream) {
    guest().err().redirect(stream);
  }

  public static void parkNanos(long nanos) {
    guest().sleep(nanos);
  }

  public static void parkNanos(Object blocker, long nanos) {
    parkNanos(nanos);
  }

  public static boolean isDone(Future<?> future) {
    if (!future.isDone()) {
      guest().spin();
    }
    return future.isDone();
  }

  public static boolean isDone(CompletableFuture<?> future) {
    return isDone((Future<?>) future);
  }

  public static long nanoTime() {
    return guest().readClock();
  }

  public static long currentTimeMillis() {
    return NANOSECONDS.toMillis(guest().readClock());
  }

  public static Map<String, String> getenv() {
    return guest().environment();
  }

  public static @Nullable String getenv(String name) {
    return getenv().get(Objects.requireNonNull(name));
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    if (millis < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    sleep(Duration.ofMillis(millis).plusNanos(nanos));
  }

  public static void sleep(TimeUnit unit, long timeout) throws InterruptedException {
    sleep(Duration.ofNanos(unit.toNanos(timeout)));
  }

  public static void sleep(Duration duration) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    guest().sleep(NANOSECONDS.convert(duration));
  }

  public static void yield() {
    guest().spin();
  }

  public static void onSpinWait() {
    guest().spin();
  }

  public static long nextSeed() {
    return guest().nextSeed();
  }

  public static double random() {
    return (nextSeed() >>> 11) * 0x1p-53;
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, new Random(nextSeed()));
  }

  public static void shuffle(List<?> list, Random random) {
    Collections.shuffle(list, random);
  }

  public static void shuffle(List<?> list, RandomGenerator random) {
    Collections.shuffle(list, random);
  }

  /** The JDK's reader is shared, and reads ahead. */
  public static @Nullable String readln() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next = System.in.read();
    for (; next >= 0 && next != '\n'; next = System.in.read()) {
      line.write(next);
    }
    Charset charset = Charset.forName(System.getProperty("stdin.encoding", "UTF-8"));
    return next < 0 && line.size() == 0 ? null : line.toString(charset).replaceFirst("\r$", "");
  }

  public static @Nullable String readln(String prompt) throws IOException {
    System.out.print(prompt);
    return readln();
  }

  public static Object get(Future<?> future) throws InterruptedException, ExecutionException {
    guest().await(future, Long.MAX_VALUE);
    return future.get();
  }

  public static Object get(CompletableFuture<?> future)
      throws InterruptedException, ExecutionException {
    return get((Future<?>) future);
  }

  public static Object get(Future<?> future, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    long nanos = unit.toNanos(timeout);
    return future.get(guest().await(future, nanos) ? nanos : 0, NANOSECONDS);
  }

  public static Object get(CompletableFuture<?> future, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return get((Future<?>) future, timeout, unit);
  }

  public static Object join(CompletableFuture<?> future) {
    guest().await(future, Long.MAX_VALUE);
    return future.join();
  }

  public static void onClock() {
    guest().onUnrepeatable("reads the time of day");
  }

  public static void onRandom() {
    guest().onUnrepeatable("draws random numbers that have no seed");
  }

  public static void onThread() {
    guest().onThread();
  }
}
