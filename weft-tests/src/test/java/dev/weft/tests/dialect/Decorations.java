package dev.weft.tests.dialect;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;

/** What a program attaches to handles: attributes, hints and names. */
record Decorations(Intracomm world) {
  @Scenario
  void attributesOfCommunicators() {
    int key = Comm.createKeyval();
    Comm comm = world.dup();
    assertThat(comm.getAttr(key)).isNull();
    comm.setAttr(key, "kept");
    Comm copy = comm.dup();
    comm.deleteAttr(key);
    Comm.freeKeyval(key);
    assertThat(comm.getAttr(key)).isNull();
    assertThat(copy.getAttr(key)).isEqualTo("kept");
    assertRefused(
        MPI.ERR_KEYVAL,
        "freeKeyval was given key " + key + ", which has been freed already",
        () -> Comm.freeKeyval(key));
    assertRefused(
        MPI.ERR_KEYVAL,
        "getAttr was given key -1, which createKeyval has not made for communicators",
        () -> comm.getAttr(MPI.KEYVAL_INVALID));
    assertRefused(
        MPI.ERR_KEYVAL,
        "setAttr was given key 0, which createKeyval has not made for communicators",
        () -> comm.setAttr(MPI.TAG_UB, 1));
  }

  @Scenario
  void predefinedAttributes() {
    assertThat(
            IntStream.of(
                    MPI.TAG_UB, MPI.HOST, MPI.IO, MPI.WTIME_IS_GLOBAL, MPI.APPNUM, MPI.LASTUSEDCODE)
                .mapToObj(key -> world.getAttr(key)))
        .containsExactly(Integer.MAX_VALUE, MPI.PROC_NULL, MPI.ANY_SOURCE, 0, 0, MPI.ERR_LASTCODE);
    assertThat((Integer) world.getAttr(MPI.UNIVERSE_SIZE)).isGreaterThanOrEqualTo(world.getSize());
    assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo(Integer.toString(world.getSize()));
    assertThat(MPI.INFO_ENV.get("command")).endsWith("ScenarioMain");
  }

  @Scenario
  void attributesOfDatatypes() {
    int key = Datatype.createKeyval();
    Datatype type = MPI.INT.dup();
    type.setAttr(key, 7);
    Datatype copy = type.clone();
    type.deleteAttr(key);
    assertThat(Arrays.asList(type.getAttr(key), copy.getAttr(key))).containsExactly(null, 7);
    assertRefused(
        MPI.ERR_KEYVAL,
        "getAttr was given key " + key + ", which createKeyval has not made for communicators",
        () -> world.getAttr(key));
    Datatype.freeKeyval(key);
  }

  @Scenario
  void hints() {
    Info info = new Info();
    info.set("b", "1");
    info.set("a", "2");
    info.set("b", "3");
    Info copy = info.clone();
    info.delete("b");
    assertThat(Arrays.asList(info.size(), info.get("b"), copy.dup().getKey(0), copy.get("b")))
        .containsExactly(1, null, "b", "3");
    Comm comm = world.dup();
    comm.setInfo(info);
    assertRefused(MPI.ERR_INFO_NOKEY, "delete finds no key 'b'", () -> info.delete("b"));
    assertRefused(
        MPI.ERR_INFO_KEY,
        "set needs a key of 1 to 36 characters, but was given one of 37",
        () -> info.set("k".repeat(MPI.MAX_INFO_KEY + 1), ""));
    assertRefused(
        MPI.ERR_INFO_VALUE,
        "set needs a value of at most 256 characters, but was given one of 257",
        () -> info.set("k", "v".repeat(MPI.MAX_INFO_VAL + 1)));
    info.free();
    assertThat(List.of(info.isNull(), copy.isNull(), MPI.INFO_NULL.isNull()))
        .containsExactly(true, false, true);
    assertRefused(MPI.ERR_INFO, "size was given an info that is null", () -> info.size());
    assertThat(comm.dup().getInfo().get("a")).isEqualTo("2");
  }

  @Scenario
  void names() {
    Comm comm = MPI.COMM_SELF.dup();
    assertThat(
            List.of(world.getName(), MPI.COMM_SELF.getName(), comm.getName(), MPI.INT2.getName()))
        .containsExactly("MPI_COMM_WORLD", "MPI_COMM_SELF", "", "MPI_2INT");
    comm.setName("rows");
    comm.setErrhandler(MPI.ERRORS_RETURN);
    assertRefused(
        MPI.ERR_RANK,
        "send was given destination 1, but rows has only rank 0",
        () -> comm.send(null, 0, MPI.INT, 1, 0));
    comm.callErrhandler(MPI.ERR_OTHER);
    MPI.pControl(1, comm);
    assertThat(comm.getName()).isEqualTo("rows");
    Datatype type = Datatype.createContiguous(2, MPI.INT);
    type.setName("x".repeat(100));
    assertThat(type.getName()).hasSize(MPI.MAX_OBJECT_NAME - 1);
  }
}
