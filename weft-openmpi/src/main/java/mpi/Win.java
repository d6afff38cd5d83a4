package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.window.WindowCore;
import dev.weft.mpi.window.WindowDuty;
import dev.weft.mpi.window.Windows;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A window: memory that other ranks access without this one taking part. Wherever Open MPI takes a
 * direct buffer, any buffer, primitive array or {@code MemorySegment} will do. A size and a
 * displacement unit count elements of the memory's Java type.
 */
@Face
public final class Win extends WinAccesses implements Freeable {
  /** The number that stands for no window. */
  public static final int WIN_NULL = 0;

  /** Asks for memory of this rank's own. */
  public static final int FLAVOR_PRIVATE = 0;

  /** Asks for memory as {@code MPI_Win_allocate_shared} does. */
  public static final int FLAVOR_SHARED = 1;

  private static final int FENCE_MODES =
      MPI.MODE_NOSTORE | MPI.MODE_NOPUT | MPI.MODE_NOPRECEDE | MPI.MODE_NOSUCCEED;
  private static final int POST_MODES = MPI.MODE_NOCHECK | MPI.MODE_NOSTORE | MPI.MODE_NOPUT;

  /** Null in a dynamic window. */
  private final @Nullable WinMemory memory;

  private final boolean isAllocated;
  private final WindowDuty duty;

  /** The displacement of each memory in a dynamic window. Guarded by itself. */
  private final IdentityHashMap<Object, Long> attached = new IdentityHashMap<>();

  private volatile String name = "";
  private volatile Map<String, String> hints;

  /** A window on the start of a buffer. Collective. */
  public Win(@Nullable Buffer base, int size, int dispUnit, @Nullable Info info, Comm comm)
      throws MPIException {
    this((Object) base, size, dispUnit, info, comm);
  }

  /** A window on the start of some memory. Collective. */
  public Win(@Nullable Object base, int size, int dispUnit, @Nullable Info info, Comm comm)
      throws MPIException {
    WinMemory memory = new WinMemory(base, size, dispUnit);
    this(make(comm, parent -> Windows.create(parent, memory::given)), memory, false, info);
  }

  /** A window on a buffer if that has room for the size, and else on new memory. Collective. */
  public Win(
      int size, int dispUnit, @Nullable Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    this(size, dispUnit, info, comm, (Object) base, flavor);
  }

  /**
   * A window whose memory is {@code base}, if that has room for the size. Otherwise the memory is
   * allocated, and is the attribute {@code MPI.WIN_BASE}. Collective.
   */
  public Win(
      int size, int dispUnit, @Nullable Info info, Comm comm, @Nullable Object base, int flavor)
      throws MPIException {
    WinMemory memory = new WinMemory(base, size, dispUnit);
    WindowCore core = make(comm, parent -> Windows.create(parent, () -> memory.allocated(flavor)));
    this(core, memory, memory.isTooShort(), info);
  }

  /** A dynamic window, whose displacements count bytes. Collective. */
  public Win(@Nullable Info info, Comm comm) throws MPIException {
    this(make(comm, Windows::dynamic), null, false, info);
  }

  private Win(
      WindowCore core, @Nullable WinMemory memory, boolean isAllocated, @Nullable Info info) {
    super(core);
    this.memory = memory;
    this.isAllocated = isAllocated;
    duty = new WindowDuty(core);
    hints = Info.hints(info);
  }

  private static WindowCore make(Comm comm, Function<Context, WindowCore> how) {
    Context parent = Comm.required(comm).context();
    return comm.handler.guard(() -> how.apply(parent));
  }

  /** Adds a buffer to a dynamic window. */
  public void attach(Buffer base, int size) throws MPIException {
    attach((Object) base, size);
  }

  /** Adds memory to a dynamic window, where the last that is still attached ends, or at 0. */
  public void attach(Object base, int size) throws MPIException {
    WindowCore core = core();
    handler.required(base, ErrorClass.BUFFER, "a buffer");
    synchronized (attached) {
      if (attached.containsKey(base)) {
        throw handler.raise(MPI.ERR_BASE, "was given memory that is attached already");
      }
      attached.put(
          base,
          handler.guard(() -> core.attach(operand -> WinMemory.bindAttached(operand, base, size))));
    }
  }

  /** Where other ranks reach attached memory. Weft's own: it stands in for C's MPI_Get_address. */
  public int getDisplacement(Object base) throws MPIException {
    long displacement = displacementOf(base);
    if (displacement > Integer.MAX_VALUE) {
      throw handler.raise(
          MPI.ERR_DISP, "finds displacement " + displacement + ", which no int holds");
    }
    return (int) displacement;
  }

  /** Takes a buffer out of a dynamic window. */
  public void detach(Buffer base) throws MPIException {
    detach((Object) base);
  }

  /** Takes the very object that was attached. */
  public void detach(Object base) throws MPIException {
    synchronized (attached) {
      long displacement = displacementOf(base);
      run(core -> core.detach(displacement));
      attached.remove(base);
    }
  }

  /** Completes the accesses since the last fence, and allows further ones. Collective. */
  public void fence(int assertion) throws MPIException {
    run(core -> core.fence((assertion & MPI.MODE_NOSUCCEED) == 0));
    // Afterwards, so that the other ranks are not left waiting.
    check(assertion, FENCE_MODES);
  }

  /** Lets a group access this rank's memory, until {@link #waitFor}. */
  public void post(Group group, int assertion) throws MPIException {
    check(assertion, POST_MODES);
    run(core -> core.handshakes().post(Group.members(group)));
  }

  /** Waits until each target has posted. */
  public void start(Group group, int assertion) throws MPIException {
    check(assertion, MPI.MODE_NOCHECK);
    run(core -> core.handshakes().start(Group.members(group)));
  }

  /** Completes this rank's accesses since {@link #start}. */
  public void complete() throws MPIException {
    run(core -> core.handshakes().complete());
  }

  /** Waits until the group given to {@link #post} has completed its accesses. */
  public void waitFor() throws MPIException {
    run(core -> core.handshakes().await());
  }

  /** As {@link #waitFor}, but returns false instead of waiting. */
  public boolean test() throws MPIException {
    return handler.guard(core().handshakes()::test);
  }

  /** Returns once the lock is held. Ranks get it in the order of asking. */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    boolean isVouchedFor = checkLock(assertion);
    if (lockType != MPI.LOCK_EXCLUSIVE && lockType != MPI.LOCK_SHARED) {
      throw handler.raise(
          MPI.ERR_LOCKTYPE, "needs LOCK_EXCLUSIVE or LOCK_SHARED, but was given " + lockType);
    }
    run(core -> core.locks().lock(rank, lockType == MPI.LOCK_EXCLUSIVE, isVouchedFor));
    duty.setLocked(rank, /* isHeld= */ true);
  }

  /** Completes the accesses to a rank, and releases its lock. */
  public void unlock(int rank) throws MPIException {
    run(core -> core.locks().unlock(rank));
    duty.setLocked(rank, /* isHeld= */ false);
  }

  /** Takes a shared lock on every rank. */
  public void lockAll(int assertion) throws MPIException {
    boolean isVouchedFor = checkLock(assertion);
    run(core -> core.locks().lockAll(isVouchedFor));
    duty.setAllLocked(true);
  }

  /** Completes all accesses, and releases the locks of {@link #lockAll}. */
  public void unlockAll() throws MPIException {
    run(core -> core.locks().unlockAll());
    duty.setAllLocked(false);
  }

  /** Waits until the accesses to a rank are complete there. */
  public void flush(int rank) throws MPIException {
    flush(rank, /* atTarget= */ true);
  }

  /** Waits until the buffers of the accesses to a rank may be used again. */
  public void flushLocal(int rank) throws MPIException {
    flush(rank, /* atTarget= */ false);
  }

  /** Waits until all accesses are complete at their targets. */
  public void flushAll() throws MPIException {
    run(core -> core.flushAll(/* atTarget= */ true));
  }

  /** Waits until the buffers of all accesses may be used again. */
  public void flushLocalAll() throws MPIException {
    run(core -> core.flushAll(/* atTarget= */ false));
  }

  /** Makes this rank's own reads and writes of its memory agree with the accesses of others. */
  public void sync() throws MPIException {
    run(WindowCore::sync);
  }

  /** Ends this rank's epochs, and waits for every rank. Collective. */
  @Override
  public void free() throws MPIException {
    run(_ -> duty.close());
  }

  /** The ranks that made the window. */
  public Group getGroup() throws MPIException {
    return new Group(core().context().group());
  }

  /** What an error on this handle does. */
  public Errhandler getErrhandler() throws MPIException {
    core();
    return handler.get();
  }

  /** Sets what an error on this handle does. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    core();
    handler.set(errhandler);
  }

  /** Ends the job with this status if errors are fatal, and otherwise returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    core();
    handler.call(errorCode);
  }

  /** The name that {@link #setName} gave, or else the default one. */
  public String getName() throws MPIException {
    core();
    return name;
  }

  /** Errors and reports use the name too. */
  public void setName(String name) throws MPIException {
    String kept = handler.name(name);
    core().context().rename(kept);
    this.name = kept;
  }

  /** A copy of the hints. */
  public Info getInfo() throws MPIException {
    core();
    return new Info(hints);
  }

  /** Adds hints. Only {@code no_locks} changes what Weft does: this rank may then take none. */
  public void setInfo(Info info) throws MPIException {
    core();
    hints = Info.merged(hints, info);
  }

  /** A new key for attributes. */
  public static int createKeyval() throws MPIException {
    return Keyvals.OF_WINDOWS.create();
  }

  /** Gives up a key for attributes. */
  public static void freeKeyval(int keyval) throws MPIException {
    Keyvals.OF_WINDOWS.free(keyval);
  }

  /** Keeps this very object under a key. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Keyvals.OF_WINDOWS.set(core().context().attributes(), keyval, value, handler);
  }

  /**
   * Null if there is no value. {@code MPI.WIN_BASE} is the memory itself. {@code MPI.WIN_SIZE} and
   * {@code MPI.WIN_DISP_UNIT} are bytes, as an {@code Integer}, or as a {@code Long} from 2 GiB on.
   */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    WindowCore core = core();
    int rank = core.context().rank();
    return switch (keyval) {
      case MPI.WIN_BASE ->
          isAllocated ? view(core.segment(rank)) : memory == null ? null : memory.base();
      case MPI.WIN_SIZE -> boxed(memory == null ? 0 : core.bytesAt(rank));
      case MPI.WIN_DISP_UNIT -> boxed(memory == null ? 1 : memory.unitBytes());
      default -> Keyvals.OF_WINDOWS.get(core.context().attributes(), keyval, handler);
    };
  }

  /** Removes the attribute that has this key. */
  public void deleteAttr(int keyval) throws MPIException {
    setAttr(keyval, null);
  }

  /** A {@code ByteBuffer}, if one can be so long. */
  private static Object view(MemorySegment segment) {
    return segment.byteSize() > Integer.MAX_VALUE - 8
        ? segment
        : segment.asByteBuffer().order(ByteOrder.nativeOrder());
  }

  private static Object boxed(long bytes) {
    return bytes > Integer.MAX_VALUE ? (Object) bytes : (Object) (int) bytes;
  }

  private long displacementOf(@Nullable Object base) {
    core();
    synchronized (attached) {
      Long displacement = attached.get(base);
      if (displacement == null) {
        throw handler.raise(MPI.ERR_BASE, "was given memory that is not attached");
      }
      return displacement;
    }
  }

  /** Returns whether the caller vouches that no other rank wants the lock. */
  private boolean checkLock(int assertion) {
    check(assertion, MPI.MODE_NOCHECK);
    if (Boolean.parseBoolean(hints.get("no_locks"))) {
      throw handler.raise(MPI.ERR_RMA_SYNC, "uses a window that has the hint no_locks");
    }
    return assertion != 0;
  }

  private void check(int assertion, int modes) {
    core();
    if ((assertion & ~modes) != 0) {
      throw handler.raise(
          MPI.ERR_ASSERT,
          "was given assertion " + assertion + ", which has a mode that it does not take");
    }
  }

  private void flush(int rank, boolean atTarget) {
    try {
      core().flush(rank, atTarget);
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private void run(Consumer<WindowCore> call) {
    try {
      call.accept(core());
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }
}
