package dev.weft.fabric.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** A level-triggered epoll instance, which reports descriptors by their numbers. */
public final class Epoll extends Downcalls implements AutoCloseable {
  /** Errors and hang-ups are always reported. */
  public static final int NOTHING = 0;

  public static final int READABLE = 1;
  public static final int WRITABLE = 4;

  private static final int ADD = 1;
  private static final int REMOVE = 2;
  private static final int CHANGE = 3;
  private static final int MOST_EVENTS = 64;

  // struct epoll_event: an int of events and eight bytes of data, packed on amd64 alone.
  private static final long DATA_OFFSET = "amd64".equals(System.getProperty("os.arch")) ? 4 : 8;
  private static final long EVENT_BYTES = DATA_OFFSET + 8;

  private static final MemorySegment CONTROL = find("epoll_ctl");
  private static final MemorySegment WAIT = find("epoll_wait");

  private final MemorySegment events = arena.allocate(MOST_EVENTS * EVENT_BYTES, 8);
  private final int epoll;

  public Epoll() throws IOException {
    epoll = checked("epoll_create1", O_CLOEXEC, 0, 0, 0);
  }

  /** Readable while {@link #poll} would find something. */
  public int descriptor() {
    return epoll;
  }

  public void add(int descriptor, int wanted) throws IOException {
    if (!control(ADD, descriptor, wanted)) {
      throw new IOException("epoll_ctl failed: " + describe(errno()));
    }
  }

  public void change(int descriptor, int wanted) {
    if (!control(CHANGE, descriptor, wanted)) {
      throw new IllegalStateException("epoll_ctl failed: " + describe(errno()));
    }
  }

  /** Closing a descriptor is not enough while a child that is being started holds a copy. */
  public void remove(int descriptor) {
    control(REMOVE, descriptor, NOTHING);
  }

  private boolean control(int action, int descriptor, int wanted) {
    scratch.set(JAVA_INT, 0, wanted);
    scratch.set(JAVA_INT, DATA_OFFSET, descriptor);
    return (int) call(CONTROL, epoll, action, descriptor, scratch.address(), 0, 0) == 0;
  }

  /** Counts the descriptors that are ready now. Does not wait. */
  public int poll() {
    return Math.max(0, (int) call(WAIT, epoll, events.address(), MOST_EVENTS, 0, 0, 0));
  }

  /** One of the descriptors that the last poll counted. */
  public int ready(int index) {
    return events.get(JAVA_INT, index * EVENT_BYTES + DATA_OFFSET);
  }

  @Override
  public void close() {
    close(epoll);
  }
}
