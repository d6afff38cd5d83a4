package dev.weft.mpi.foreign;

import dev.weft.fabric.linux.Libpmix;
import java.io.IOException;

/** PMIx, as Open MPI's {@code mpirun} and {@code srun --mpi=pmix} serve it. */
final class Pmix implements Pmi {
  private static final String KEY_PREFIX = "weft.";

  private final Libpmix library;
  private final int rank;
  private final int size;
  private final int program;

  Pmix(Libpmix library) throws IOException {
    this.library = library;
    rank = library.init();
    size = library.getNumber(Libpmix.WHOLE_JOB, "pmix.job.size");
    program = programOrFirst();
  }

  private int programOrFirst() {
    try {
      return library.getNumber(rank, "pmix.appnum");
    } catch (IOException notProvided) {
      return 0;
    }
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int program() {
    return program;
  }

  @Override
  public void put(String key, byte[] value) throws IOException {
    library.put(KEY_PREFIX + key, value);
  }

  @Override
  public void fence() throws IOException {
    library.fence();
  }

  @Override
  public byte[] get(int owner, String key) throws IOException {
    return library.getBytes(owner, KEY_PREFIX + key);
  }

  @Override
  public void abort(int status) throws IOException {
    library.abort(status, "weft has ended the job");
  }

  @Override
  public void finish() throws IOException {
    library.finish();
  }
}
