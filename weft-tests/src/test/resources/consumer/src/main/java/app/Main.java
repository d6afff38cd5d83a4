package app;

import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import java.nio.file.Path;

/** Prints a sum, and the module and the jar that Weft came from. */
public final class Main {
  public static void main(String[] args) throws Exception {
    try (Session session = Session.open()) {
      int sum = session.world().allReduce(session.world().rank() + 1, Op.SUM);
      Path jar = Path.of(Session.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      System.out.println(sum + " " + Session.class.getModule().getName() + " " + jar.getFileName());
    }
  }
}
