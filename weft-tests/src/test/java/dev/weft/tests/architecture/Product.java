package dev.weft.tests.architecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.Arrays;

/** The classes of every module that ships. ArchUnit fails a rule that selects none of them. */
final class Product {
  static final String FABRIC = "dev.weft.fabric";
  static final String OFI = "dev.weft.ofi";
  static final String UCX = "dev.weft.ucx";
  static final String MPI = "dev.weft.mpi";
  static final String DIALECT = "mpi";
  static final String BENCH = "dev.weft.bench";
  static final String SELFTEST = "dev.weft.selftest";
  static final String CLI = "dev.weft.cli";
  static final String SIM = "dev.weft.sim";
  static final String JUNIT = "dev.weft.junit";

  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPackages(FABRIC, OFI, UCX, MPI, DIALECT, BENCH, SELFTEST, SIM, JUNIT, CLI);

  /** These stand apart, because they have the same names as those of the other dialect. */
  static final JavaClasses MPJ_CLASSES =
      new ClassFileImporter()
          .importPath(Path.of(System.getProperty("weft-test.home"), "weft-mpj/target/classes"));

  private Product() {}

  /** Patterns for these packages and all beneath them. */
  static String[] under(String... roots) {
    return Arrays.stream(roots).map(root -> root + "..").toArray(String[]::new);
  }
}
