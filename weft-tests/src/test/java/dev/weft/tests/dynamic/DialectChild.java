package dev.weft.tests.dynamic;

import java.util.ArrayList;
import java.util.List;
import mpi.Intercomm;
import mpi.MPI;

/** Tells its parents what it knows of itself. */
final class DialectChild {
  private DialectChild() {}

  public static void main(String[] args) {
    MPI.Init(args);
    Intercomm parent = Intercomm.getParent();
    List<String> facts = new ArrayList<>();
    facts.add("app " + MPI.COMM_WORLD.getAttr(MPI.APPNUM));
    for (String key :
        List.of("command", "maxprocs", "ompi_num_apps", "ompi_first_rank", "ompi_np", "wdir")) {
      facts.add(MPI.INFO_ENV.get(key));
    }
    facts.add(System.getenv("A") + "," + System.getenv("B"));
    facts.add(String.valueOf(MPI.INFO_ENV.get("argv")));
    byte[] bytes = Texts.encode(Texts.concat(facts, List.of(args)));
    parent.send(bytes, bytes.length, MPI.BYTE, 0, 0);
    parent.disconnect();
    if (!Intercomm.getParent().isNull()) {
      throw new AssertionError("there is still a parent");
    }
    MPI.Finalize();
  }
}
