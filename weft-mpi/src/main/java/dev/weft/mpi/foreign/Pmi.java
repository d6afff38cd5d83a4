package dev.weft.mpi.foreign;

import java.io.IOException;

/** What PMI-1 and PMIx have in common. Any thread may call it. */
interface Pmi {
  int rank();

  int size();

  /** Which of the job's programs this rank runs. */
  int program();

  /** Publishes a value under a key that this rank has not used, from the next fence on. */
  void put(String key, byte[] value) throws IOException;

  /** Waits for every rank: for ever, if one has died and the launcher does not mind. */
  void fence() throws IOException;

  /** A value that the rank has put before a fence. */
  byte[] get(int rank, String key) throws IOException;

  /** Asks the launcher to end the job, even while another thread waits in a fence. */
  void abort(int status) throws IOException;

  /** Says that this process may exit. Nothing can follow. */
  void finish() throws IOException;
}
