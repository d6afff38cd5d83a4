package dev.weft.tests.file;

import mpi.File;
import mpi.MPI;

/** A program whose file has the fatal handler, and which calls it or meets a full disk. */
final class FatalWrite {
  private FatalWrite() {}

  public static void main(String[] args) {
    MPI.Init(args);
    File file = new File(MPI.COMM_WORLD, "/dev/full", MPI.MODE_WRONLY);
    file.callErrhandler(MPI.ERR_IO);
    file.setErrhandler(MPI.ERRORS_ARE_FATAL);
    if (args[0].equals("call")) {
      file.callErrhandler(MPI.ERR_FILE);
    } else {
      file.writeAll(new int[1], MPI.COMM_WORLD.getRank(), MPI.INT);
    }
    MPI.Finalize();
  }
}
