package dev.weft.tests.hang;

import java.util.ArrayList;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/**
 * Runs the scripts of a range of seeds, and prints the rank, the seed and the index before each
 * step.
 */
public final class ScriptRunner {
  private static final int LARGE = 300_000;

  private ScriptRunner() {}

  public static void main(String[] args) {
    MPI.Init(args);
    int rank = MPI.COMM_WORLD.getRank();
    for (long seed = Long.parseLong(args[0]); seed <= Long.parseLong(args[1]); seed++) {
      List<Request> started = new ArrayList<>();
      List<Script.Step> steps = Script.random(seed, MPI.COMM_WORLD.getSize()).steps().get(rank);
      for (int index = 0; index < steps.size(); index++) {
        IO.println(rank + " " + seed + " " + index);
        take(steps.get(index), MPI.COMM_WORLD, started);
      }
    }
    MPI.Finalize();
  }

  private static void take(Script.Step step, Intracomm world, List<Request> started) {
    byte[] data = new byte[LARGE];
    switch (step.verb()) {
      case SEND -> world.send(data, 8, MPI.BYTE, step.peer(), step.tag());
      case SEND_LARGE -> world.send(data, LARGE, MPI.BYTE, step.peer(), step.tag());
      case SEND_SYNCHRONOUSLY -> world.sSend(data, 8, MPI.BYTE, step.peer(), step.tag());
      case RECEIVE -> world.recv(data, LARGE, MPI.BYTE, step.peer(), step.tag());
      case RECEIVE_FROM_ANY -> world.recv(data, LARGE, MPI.BYTE, MPI.ANY_SOURCE, step.tag());
      case PROBE -> world.probe(step.peer(), step.tag());
      case START_RECEIVE ->
          started.add(world.iRecv(data, LARGE, MPI.BYTE, step.peer(), step.tag()));
      case WAIT_ANY -> Request.waitAny(started.toArray(Request[]::new));
      case WAIT_ALL -> Request.waitAll(started.toArray(Request[]::new));
      case BARRIER -> world.barrier();
      case PAUSE -> Programs.pause(700);
    }
  }
}
