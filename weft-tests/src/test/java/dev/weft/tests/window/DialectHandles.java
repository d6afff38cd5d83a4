package dev.weft.tests.window;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static dev.weft.tests.window.DialectCalls.array;
import static dev.weft.tests.window.DialectCalls.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.tests.ranks.Scenario;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Win;

/** Making windows in Open MPI's dialect, what they hold, and what they refuse. For three ranks. */
record DialectHandles(Intracomm world) {
  @Scenario
  void theAllocatingConstructorUsesTheBufferThatItIsGiven() {
    IntBuffer buffer = ints(0, 0, 0);
    int[] array = new int[3];
    for (Win win :
        List.of(
            new Win(3, 1, MPI.INFO_NULL, world, buffer, Win.FLAVOR_PRIVATE),
            new Win(3, 1, MPI.INFO_NULL, world, array, Win.FLAVOR_SHARED))) {
      assertThat(win.getAttr(MPI.WIN_BASE))
          .satisfiesAnyOf(
              it -> assertThat(it).isSameAs(buffer), it -> assertThat(it).isSameAs(array));
      fill(win);
      win.free();
    }
    assertThat(array(buffer)).isEqualTo(array).containsExactly(1, 2, 3);
  }

  @Scenario
  void withTooShortABufferItAllocates() {
    IntBuffer pointer = ints(0, 0);
    Win win = new Win(3, 1, MPI.INFO_NULL, world, pointer, Win.FLAVOR_SHARED);
    fill(win);
    ByteBuffer memory = (ByteBuffer) win.getAttr(MPI.WIN_BASE);
    assertThat(array(memory.asIntBuffer())).containsExactly(1, 2, 3);
    assertThat(array(pointer)).containsOnly(0);
    win.free();
    assertThatThrownBy(() -> memory.get(0)).isInstanceOf(IllegalStateException.class);
  }

  @Scenario
  void dynamicDisplacementsFollowTheOrderOfAttaching() {
    Win win = new Win(MPI.INFO_NULL, world);
    win.setErrhandler(MPI.ERRORS_RETURN);
    IntBuffer first = ints(0, 0);
    int[] second = new int[3];
    win.attach(first, 8);
    win.attach(second, 3);
    assertThat(win.getDisplacement(first)).isZero();
    assertThat(win.getDisplacement(second)).isEqualTo(8);
    assertRefused(
        MPI.ERR_BASE,
        "attach was given memory that is attached already",
        () -> win.attach(first, 2));
    win.fence(0);
    for (int rank = 0; rank < 3; rank++) {
      win.accumulate(ints(1), 1, MPI.INT, rank, 4, 1, MPI.INT, MPI.SUM);
      win.put(ints(5), 1, MPI.INT, rank, 8 + 4 * world.getRank(), 1, MPI.INT);
    }
    win.fence(0);
    assertThat(array(first)).containsExactly(0, 3);
    assertThat(second).containsOnly(5);
    win.detach(first);
    win.detach(second);
    assertRefused(
        MPI.ERR_BASE, "detach was given memory that is not attached", () -> win.detach(first));
    win.fence(0);
    win.put(ints(5), 1, MPI.INT, 1, 8, 1, MPI.INT);
    assertRefused(
        MPI.ERR_DISP,
        "fence finds that an access from byte 8 on lay outside the memory that rank 1 has in the window",
        () -> win.fence(0));
    assertThat(win.getAttr(MPI.WIN_BASE)).isNull();
    win.free();
  }

  @Scenario
  void namesHintsAttributesAndHandlers() {
    assertThat(List.of(Win.WIN_NULL, Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED))
        .containsExactly(0, 0, 1);
    Info info = new Info();
    info.set("same_size", "true");
    Win win = new Win(MPI.newDoubleBuffer(9), 5, 2, info, world);
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(40);
    assertThat(win.getAttr(MPI.WIN_DISP_UNIT)).isEqualTo(16);
    assertThat(win.getName()).isEmpty();
    win.setName("grid");
    assertThat(win.getName()).isEqualTo("grid");
    assertThat(win.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    win.setErrhandler(MPI.ERRORS_RETURN);
    win.callErrhandler(MPI.ERR_WIN);

    int key = Win.createKeyval();
    win.setAttr(key, "value");
    assertThat(win.getAttr(key)).isEqualTo("value");
    win.deleteAttr(key);
    assertThat(win.getAttr(key)).isNull();
    Win.freeKeyval(key);
    assertThatThrownBy(() -> Win.freeKeyval(key)).hasMessageContaining("freed already");

    Info more = new Info();
    more.set("no_locks", "true");
    win.setInfo(more);
    assertThat(win.getInfo().get("same_size")).isEqualTo("true");
    assertRefused(
        MPI.ERR_RMA_SYNC, "lockAll uses a window that has the hint no_locks", () -> win.lockAll(0));
    win.free();
    assertRefused(MPI.ERR_WIN, "sync was given a window that has been freed", () -> win.sync());
  }

  @Scenario
  void badCalls() {
    assertThatThrownBy(() -> new Win(ints(0), 2, 1, MPI.INFO_NULL, world))
        .hasMessageContaining("new Win at ")
        .hasMessageEndingWith("needs 2 ints, but the buffer holds 1");
    Win win = new Win(MPI.newIntBuffer(world.getRank()), 1, 1, MPI.INFO_NULL, world);
    win.setErrhandler(MPI.ERRORS_RETURN);
    assertRefused(MPI.ERR_RMA_SYNC, "complete comes without a start", () -> win.complete());
    assertRefused(MPI.ERR_RMA_SYNC, "waitFor comes without a post", () -> win.waitFor());
    assertRefused(MPI.ERR_RMA_SYNC, "unlockAll comes without a lockAll", () -> win.unlockAll());
    assertRefused(
        MPI.ERR_RMA_SYNC,
        "unlock was given rank 1, which this rank has not locked",
        () -> win.unlock(1));
    assertRefused(
        MPI.ERR_LOCKTYPE,
        "lock needs LOCK_EXCLUSIVE or LOCK_SHARED, but was given 3",
        () -> win.lock(3, 0, 0));
    assertRefused(
        MPI.ERR_ASSERT,
        "lockAll was given assertion 4, which has a mode that it does not take",
        () -> win.lockAll(MPI.MODE_NOPUT));
    win.lockAll(0);
    assertRefused(
        MPI.ERR_DISP,
        "put reaches from index 0 to 0, but rank 0 has 0 ints in the window",
        () -> win.put(ints(1), 1, MPI.INT, 0, 0, 1, MPI.INT));
    assertRefused(
        MPI.ERR_BUFFER,
        "get needs 2 ints, but the buffer holds 1",
        () -> win.get(ints(1), 2, MPI.INT, 1, 0, 1, MPI.INT));
    assertRefused(
        MPI.ERR_BUFFER,
        "get must write 1 int, but the buffer is read-only",
        () -> win.get(ints(1).asReadOnlyBuffer(), 1, MPI.INT, 1, 0, 1, MPI.INT));
    assertRefused(
        MPI.ERR_TRUNCATE,
        "put would move 2 ints, but the target has room for 1 int",
        () -> win.put(ints(1, 2), 2, MPI.INT, 1, 0, 1, MPI.INT));
    assertRefused(
        MPI.ERR_COUNT,
        "put needs a target count of at least 0, but was given -1",
        () -> win.put(ints(1), 1, MPI.INT, 1, 0, -1, MPI.INT));
    assertRefused(
        MPI.ERR_OP,
        "accumulate cannot apply NO_OP, which is for the calls that fetch",
        () -> win.accumulate(ints(1), 1, MPI.INT, 1, 0, 1, MPI.INT, MPI.NO_OP));
    win.unlockAll();
    win.free();
  }

  /** Each rank writes its cell at every rank. */
  private void fill(Win win) {
    win.fence(0);
    for (int rank = 0; rank < 3; rank++) {
      win.put(ints(world.getRank() + 1), 1, MPI.INT, rank, world.getRank(), 1, MPI.INT);
    }
    win.fence(0);
  }
}
