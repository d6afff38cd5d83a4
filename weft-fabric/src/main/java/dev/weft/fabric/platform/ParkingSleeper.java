package dev.weft.fabric.platform;

/** Sleeps where there is no descriptor to watch, and so needs no native access. */
record ParkingSleeper(Platform platform) implements Sleeper {
  @Override
  public void sleep(long timeoutNanos) {
    platform.park(timeoutNanos);
  }

  @Override
  public void wake(Thread sleeping) {
    platform.unpark(sleeping);
  }

  @Override
  public void close() {}
}
