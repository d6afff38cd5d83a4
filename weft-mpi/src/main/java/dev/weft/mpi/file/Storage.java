package dev.weft.mpi.file;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One rank's descriptor of a file. Any number of threads may use it. It is no {@link FileChannel},
 * because an interrupt of one thread would close that for all.
 */
final class Storage {
  // The kind of a file, in its Unix mode.
  private static final int KIND_BITS = 0xF000;
  private static final int PIPE = 0x1000;

  /** Elsewhere, as on NFS, a mapping writes back whole pages over what other hosts put in them. */
  private static final String LOCAL_FILE_SYSTEMS = "ext[234]|xfs|btrfs|f2fs|zfs|tmpfs|overlay|apfs";

  private final Opening opening;
  private final AsynchronousFileChannel channel;
  private final boolean canRead;
  private final BasicFileAttributes attributes;
  private final Queue<Stage> spareStages = new ConcurrentLinkedQueue<>();

  private volatile @Nullable Boolean isLocal;

  private Storage(Opening opening, Set<StandardOpenOption> options) throws IOException {
    this.opening = opening;
    canRead = options.contains(StandardOpenOption.READ);
    channel = AsynchronousFileChannel.open(opening.path(), options, new CallingThread());
    try {
      attributes = Files.readAttributes(opening.path(), BasicFileAttributes.class);
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  /** Only the first rank creates a file. Each asks to read too, which preallocating needs. */
  static Storage open(Opening opening, boolean isFirst) {
    Set<StandardOpenOption> options = EnumSet.of(StandardOpenOption.READ);
    for (Mode mode : opening.modes()) {
      if (mode == Mode.WRITE || mode == Mode.SYNC || mode == Mode.DSYNC) {
        options.add(StandardOpenOption.valueOf(mode.name()));
      } else if (mode == Mode.CREATE && isFirst) {
        options.add(
            opening.has(Mode.EXCLUSIVE)
                ? StandardOpenOption.CREATE_NEW
                : StandardOpenOption.CREATE);
      }
    }
    try {
      checkKind(opening.path());
      return open(opening, options);
    } catch (IOException failure) {
      throw Faults.of("open", opening.path(), failure);
    }
  }

  private static Storage open(Opening opening, Set<StandardOpenOption> options) throws IOException {
    try {
      return new Storage(opening, options);
    } catch (AccessDeniedException denied) {
      if (opening.has(Mode.READ)) {
        throw denied;
      }
      options.remove(StandardOpenOption.READ);
      return new Storage(opening, options);
    }
  }

  /** A directory would open for reading, and opening a pipe would wait for its other end. */
  private static void checkKind(Path path) throws IOException {
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      throw Faults.of(ErrorClass.BAD_FILE, "open", path, "Is not on the default file system");
    }
    if (Files.isDirectory(path)) {
      throw Faults.of(ErrorClass.BAD_FILE, "open", path, "Is a directory");
    }
    if (Files.exists(path)
        && path.getFileSystem().supportedFileAttributeViews().contains("unix")
        && ((int) Files.getAttribute(path, "unix:mode") & KIND_BITS) == PIPE) {
      throw Faults.of(ErrorClass.BAD_FILE, "open", path, "Is a pipe, which has no offsets");
    }
  }

  static void delete(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      throw Faults.of(ErrorClass.BAD_FILE, "delete", path, "Is a directory");
    }
    try {
      Files.delete(path);
    } catch (IOException failure) {
      throw Faults.of("delete", path, failure);
    }
  }

  /** A stage for system calls, to be given back. */
  Stage borrowStage() {
    Stage spare = spareStages.poll();
    return spare == null ? new Stage(/* direct= */ true) : spare;
  }

  void giveBack(Stage stage) {
    spareStages.add(stage);
  }

  /** Fills the start of a stage, and returns the length, which is less only at the file's end. */
  int read(long offset, Stage stage, int length) {
    ByteBuffer room = stage.reserve(length).buffer(0, length);
    int got = 0;
    while (room.hasRemaining() && got >= 0) {
      got = outcome("read", channel.read(room, offset + room.position()));
    }
    return room.position();
  }

  void write(long offset, Stage stage, int from, int length) {
    for (ByteBuffer bytes = stage.buffer(from, length); bytes.hasRemaining(); ) {
      outcome("write", channel.write(bytes, offset + bytes.position()));
    }
  }

  private int outcome(String verb, Future<Integer> done) {
    if (done.state() == Future.State.SUCCESS) {
      return done.resultNow();
    }
    Throwable cause = done.exceptionNow();
    throw Faults.of(
        verb, opening.path(), cause instanceof IOException known ? known : new IOException(cause));
  }

  /**
   * Maps a part that exists, for writing.
   *
   * @throws IOException if that cannot be done, for whatever reason
   */
  MemorySegment map(long offset, int length, Arena arena) throws IOException {
    if (!attributes.isRegularFile()
        || opening.has(Mode.SYNC)
        || opening.has(Mode.DSYNC)
        || !isLocal()) {
      throw new IOException("takes plain writes only");
    }
    Path path = opening.path();
    // A channel of its own, which an interrupt may close. The name could be another file's by now.
    try (FileChannel own =
        FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
      if (key == null || !key.equals(attributes.fileKey())) {
        throw new IOException("has been replaced");
      }
      return own.map(FileChannel.MapMode.READ_WRITE, offset, length, arena);
    }
  }

  private boolean isLocal() throws IOException {
    Boolean known = isLocal;
    if (known == null) {
      known = Files.getFileStore(opening.path()).type().matches(LOCAL_FILE_SYSTEMS);
      isLocal = known;
    }
    return known;
  }

  long size() {
    try {
      return channel.size();
    } catch (IOException failure) {
      throw Faults.of("measure", opening.path(), failure);
    }
  }

  /** Cuts the file, or extends it with a hole. */
  void resize(long size) {
    if (size > size()) {
      write(size - 1, new Stage(/* direct= */ false).reserve(1), 0, 1);
      return;
    }
    try {
      channel.truncate(size);
    } catch (IOException failure) {
      throw Faults.of("resize", opening.path(), failure);
    }
  }

  /** Writes zeros past the end, and writes again what is there, since that may have holes. */
  void preallocate(long size) {
    long old = size();
    long room = opening.path().toFile().getUsableSpace();
    if (attributes.isRegularFile() && room > 0 && size - old > room) {
      throw Faults.of(
          ErrorClass.NO_SPACE,
          "preallocate",
          opening.path(),
          "The disk has no room for " + Element.BYTE.count(size - old));
    }
    Stage stage = borrowStage();
    try {
      for (long offset = canRead ? 0 : old; offset < size; offset += Stage.BYTES) {
        int length = (int) Math.min(Stage.BYTES, size - offset);
        stage.reserve(length).memory().fill((byte) 0);
        if (offset < old) {
          read(offset, stage, length);
        }
        write(offset, stage, 0, length);
      }
    } finally {
      giveBack(stage);
    }
  }

  void sync() {
    try {
      if (attributes.isRegularFile() && opening.has(Mode.WRITE)) {
        channel.force(/* metaData= */ true);
      }
    } catch (IOException failure) {
      throw Faults.of("sync", opening.path(), failure);
    }
  }

  void close() {
    spareStages.clear();
    try {
      channel.close();
    } catch (IOException failure) {
      throw Faults.of("close", opening.path(), failure);
    }
  }
}
