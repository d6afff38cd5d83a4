package dev.weft.tests.foreign;

import dev.weft.tests.Result;
import java.util.List;

/** How each launcher is told to start ranks on ant, and the last one on bee. */
enum Launcher {
  HYDRA("mpiexec.hydra -hosts ant:%d,bee:1"),
  OPEN_MPI("mpirun.openmpi --allow-run-as-root --host ant:%d,bee:1"),
  SRUN_PMI2("srun --mpi=pmi2 --nodelist=ant,bee --nodes=2"),
  SRUN_PMIX("srun --mpi=pmix --nodelist=ant,bee --nodes=2");

  private final String words;

  Launcher(String words) {
    this.words = words;
  }

  /** For two or three ranks. */
  List<String> start(int ranks) {
    return List.of((words.formatted(ranks - 1) + " -n " + ranks).split(" "));
  }

  /** Slurm's PMI has no status in its abort. It kills the tasks that are left, and reports that. */
  Result expect(int status, Result result) {
    return result.expect(this == SRUN_PMI2 && result.status() == 137 ? 137 : status);
  }
}
