package dev.weft.cli.job;

import dev.weft.cli.host.JobDirectory;
import dev.weft.mpi.boot.Entropy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * The random names of a launcher's jobs.
 *
 * @param id that of the first job; those of spawned jobs follow on
 * @param directory where their private files are to be
 */
record JobIdentity(int id, Path directory) {
  static JobIdentity random() throws IOException {
    byte[] bytes = Entropy.bytes(12);
    return new JobIdentity(
        ByteBuffer.wrap(bytes).getInt() >>> 2,
        JobDirectory.parent()
            .resolve(JobDirectory.PREFIX + HexFormat.of().formatHex(bytes, 4, 12)));
  }

  Path socket() {
    return new JobDirectory(directory).control();
  }
}
