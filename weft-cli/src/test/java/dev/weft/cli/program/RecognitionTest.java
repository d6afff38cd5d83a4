package dev.weft.cli.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.host.Dialect;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.ModuleDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class RecognitionTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          MPJ     | import mpi.*; int me = MPI.COMM_WORLD . Rank();
          MPJ     | import mpi.Comm; char quote = '"'; int me = comm.Rank(); String s = "";
          MPJ     | import mpi.MPI; /* MPI.COMM_WORLD.getRank() */ double t = MPI.Wtime();
          OPENMPI | import mpi.*; int n = MPI.COMM_WORLD.getSize(); // MPI.COMM_WORLD.Size();
          OPENMPI | import mpi.*; String s = "a \\" MPI.COMM_WORLD.Rank()";
          OPENMPI | import mpi.*; int me = MPI.COMM_WORLD.getRank(), r = card.Rank();
          OPENMPI | import dev.weft.mpi.Session; int r = card.Rank();
          """)
  void ofASource(Dialect expected, String text) throws IOException {
    Path file = Files.writeString(directory.resolve("App.java"), text);
    assertThat(Recognition.ofSources(List.of(directory.resolve("Absent.java"), file)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "MPJ, mpi.Intracomm, Rank",
    "MPJ, mpi.MPI, Get_processor_name",
    "OPENMPI, mpi.Intracomm, getRank",
    "OPENMPI, mpi.MPI, InitThread",
    "OPENMPI, mpi.OfTheProgram, Send"
  })
  void ofACallInAClassThatMainLeadsTo(Dialect expected, String owner, String method)
      throws IOException {
    Files.write(directory.resolve("Main.class"), calling("Main", "Work", "Run"));
    Files.write(directory.resolve("Work.class"), calling("Work", owner, method));
    assertThat(Recognition.ofClasses("Main", List.of(directory))).isEqualTo(expected);
  }

  @Test
  void aDamagedClassIsLeftToTheJvm() throws IOException {
    byte[] whole = calling("Main", "mpi.Comm", "getRank");
    for (int i = 0; i < whole.length; i++) {
      byte[] damaged = whole.clone();
      damaged[i] = -1;
      for (byte[] bytes : List.of(damaged, Arrays.copyOf(whole, i))) {
        Files.write(directory.resolve("Main.class"), bytes);
        assertThat(Recognition.ofClasses("Main", List.of(directory))).isEqualTo(Dialect.OPENMPI);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"MPJ, dev.weft.mpj", "OPENMPI, dev.weft.mpi"})
  void ofAModule(Dialect expected, String required) throws IOException {
    ModuleAttribute module =
        ModuleAttribute.of(
            ModuleDesc.of("app"),
            it ->
                it.requires(ModuleDesc.of("java.base"), 0, null)
                    .requires(ModuleDesc.of(required), 0, null));
    Files.write(directory.resolve("module-info.class"), ClassFile.of().buildModule(module));
    assertThat(Recognition.ofModules(List.of(directory))).isEqualTo(expected);
  }

  private static byte[] calling(String name, String owner, String method) {
    return ClassFile.of()
        .build(
            ClassDesc.of(name),
            type ->
                type.withMethodBody(
                    "run",
                    ConstantDescs.MTD_void,
                    ClassFile.ACC_STATIC,
                    code ->
                        code.loadConstant(1L << 40)
                            .invokestatic(ClassDesc.of(owner), method, ConstantDescs.MTD_void)
                            .return_()));
  }
}
