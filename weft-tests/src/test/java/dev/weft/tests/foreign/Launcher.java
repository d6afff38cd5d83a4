package dev.weft.tests.foreign;

import dev.weft.tests.Result;
import dev.weft.tests.cluster.TestHosts;
import java.util.List;

/** How each launcher is told to start ranks on the test hosts. */
enum Launcher {
  HYDRA("mpiexec.hydra -hosts %1$s"),
  OPEN_MPI("mpirun.openmpi --allow-run-as-root --host %1$s"),
  SRUN_PMI2("srun --mpi=pmi2 --nodelist=%2$s --nodes=%3$d"),
  SRUN_PMIX("srun --mpi=pmix --nodelist=%2$s --nodes=%3$d");

  private final String words;

  Launcher(String words) {
    this.words = words;
  }

  /** Two ranks go to ant and bee. A third doubles up on ant, and a fourth adds cat. */
  List<String> start(int ranks) {
    List<String> names = TestHosts.NAMES.subList(0, ranks == 4 ? 3 : 2);
    String slots = (ranks == 2 ? "ant:1" : "ant:2") + (ranks == 4 ? ",bee:1,cat:1" : ",bee:1");
    String line = words.formatted(slots, String.join(",", names), names.size());
    return List.of((line + " -n " + ranks).split(" "));
  }

  /** Slurm's PMI has no status in its abort. It kills the tasks that are left, and reports that. */
  Result expect(int status, Result result) {
    return result.expect(this == SRUN_PMI2 && result.status() == 137 ? 137 : status);
  }
}
