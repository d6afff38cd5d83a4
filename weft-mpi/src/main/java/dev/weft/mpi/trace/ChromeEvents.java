package dev.weft.mpi.trace;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/**
 * Writes a rank's events in Chrome's trace format, each with a comma and a new line before it. The
 * text is ASCII. A rank is a process, and times are microseconds since the start of the trace.
 */
final class ChromeEvents {
  /** Keeps the ids of a job's ranks together, and readable: rank 5 of job 2 is 2000005. */
  private static final long IDS_A_JOB = 1_000_000;

  /** How many threads are remembered. One that is forgotten is only named again. */
  private static final int MOST_THREADS = 4096;

  /** The program's text is cut to this many characters. */
  private static final int MOST_CHARS = 1024;

  private final long pid;
  private final long originNanos;
  private final Map<Long, String> threadNames = new HashMap<>();
  private final StringBuilder text = new StringBuilder();
  private long requests;

  ChromeEvents(Recorder.Author author, long originNanos) {
    this.originNanos = originNanos;
    pid = author.job() * IDS_A_JOB + author.rank();
    open('M', "process_name", pid).args("name", author.name()).close();
    open('M', "process_sort_index", pid).args("sort_index", pid).close();
  }

  /** Hands over the text so far. */
  String take() {
    String taken = text.toString();
    text.setLength(0);
    return taken;
  }

  void whole(Entry entry, long endNanos) {
    if (isRequest(entry)) {
      begin(entry);
      end(entry, endNanos);
    } else {
      slice('X', entry, entry.startNanos).key("dur").micros(endNanos - entry.startNanos);
      details(entry).close();
    }
  }

  void begin(Entry entry) {
    entry.serial = isRequest(entry) ? ++requests : 0;
    slice(isRequest(entry) ? 'b' : 'B', entry, entry.startNanos).details(entry).close();
  }

  void end(Entry entry, long endNanos) {
    slice(isRequest(entry) ? 'e' : 'E', entry, endNanos);
    text.append('}');
  }

  void instant(Entry entry) {
    slice('i', entry, entry.startNanos).field("s", "p").details(entry).close();
  }

  void loss(long count, long nanos) {
    open('i', "events lost", pid).time(nanos).field("s", "p").args("count", count).close();
  }

  void counter(String name, long value, long nanos) {
    open('C', name, pid).time(nanos).args("events", value).close();
  }

  private static boolean isRequest(Entry entry) {
    return entry.what instanceof Collective collective && !collective.isBlocking();
  }

  /** Requests overlap, and no thread owns a link, so those belong to the process. */
  private ChromeEvents slice(char phase, Entry entry, long nanos) {
    switch (entry.what) {
      case Wait wait -> open(phase, wait.site().toString(), track(entry)).field("cat", "wait");
      case Collective it when it.isBlocking() ->
          open(phase, it.kind(), track(entry)).field("cat", "collective");
      case Collective it -> {
        open(phase, it.kind(), pid).field("cat", "request").key("id2");
        text.append("{\"local\":\"0x").append(Long.toHexString(entry.serial)).append("\"}");
      }
      case Connection it ->
          open(phase, "link to " + it.peer() + " " + it.change().word(), pid)
              .field("cat", "connection");
      default -> throw new IllegalArgumentException(entry.what.toString());
    }
    return time(nanos);
  }

  private ChromeEvents details(Entry entry) {
    switch (entry.what) {
      case Wait wait -> {
        Wait.Subject first = wait.first();
        args("awaited", wait.awaited())
            .field("call", wait.site().method())
            .field("line", wait.site().place());
        field("peer", first.peer()).field("peerRank", first.peerRank()).field("tag", first.tag());
        field("communicator", first.communicator())
            .field("collective", first.collective())
            .field("number", first.number());
      }
      case Collective it ->
          args("call", it.call())
              .field("number", it.number())
              .field("communicator", it.communicator());
      case Connection it ->
          args("peer", it.peer())
              .field("change", it.change().word())
              .field("route", it.route())
              .field("detail", it.detail());
      default -> throw new IllegalArgumentException(entry.what.toString());
    }
    return this;
  }

  /** The id of the entry's thread, which is named if that is news. */
  private long track(Entry entry) {
    if (threadNames.size() >= MOST_THREADS) {
      threadNames.clear();
    }
    long tid = entry.threadId;
    if (!entry.threadName.equals(threadNames.put(tid, entry.threadName))) {
      String name = entry.threadName.isEmpty() ? "thread " + tid : entry.threadName;
      open('M', "thread_name", tid).args("name", name).close();
    }
    return tid;
  }

  private ChromeEvents open(char phase, String name, long tid) {
    text.append(",\n{\"ph\":\"").append(phase).append('"');
    return key("name").string(name).field("pid", pid).field("tid", tid);
  }

  private ChromeEvents args(String name, String value) {
    text.append(",\"args\":{\"").append(name).append("\":");
    return string(value);
  }

  private ChromeEvents args(String name, long value) {
    text.append(",\"args\":{\"").append(name).append("\":").append(value);
    return this;
  }

  /** Ends the arguments and the event. */
  private void close() {
    text.append("}}");
  }

  private ChromeEvents key(String name) {
    text.append(",\"").append(name).append("\":");
    return this;
  }

  /** Leaves out one that does not apply. */
  private ChromeEvents field(String name, String value) {
    return value.isEmpty() ? this : key(name).string(value);
  }

  private ChromeEvents field(String name, long value) {
    if (value != Wait.Subject.NONE) {
      key(name).text.append(value);
    }
    return this;
  }

  /** A host whose clock is behind may seem to start before the trace, which viewers refuse. */
  private ChromeEvents time(long nanos) {
    return key("ts").micros(Math.max(0, nanos - originNanos));
  }

  private ChromeEvents micros(long nanos) {
    long part = nanos % 1000;
    text.append(nanos / 1000).append(part < 10 ? ".00" : part < 100 ? ".0" : ".").append(part);
    return this;
  }

  /** Half of a surrogate pair is no text, and strict parsers refuse it. */
  private ChromeEvents string(String value) {
    text.append('"');
    for (int at = 0; at < Math.min(value.length(), MOST_CHARS); ) {
      int point = value.codePointAt(at);
      at += Character.charCount(point);
      if (point == '"' || point == '\\') {
        text.append('\\').append((char) point);
      } else if (point >= ' ' && point <= '~') {
        text.append((char) point);
      } else {
        boolean isHalf = Character.getType(point) == Character.SURROGATE;
        for (char unit : Character.toChars(isHalf ? 0xFFFD : point)) {
          text.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      }
    }
    text.append('"');
    return this;
  }
}
