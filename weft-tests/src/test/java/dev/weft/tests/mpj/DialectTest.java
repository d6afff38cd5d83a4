package dev.weft.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What {@link ComparisonTest} cannot show. */
@Timeout(120)
class DialectTest {
  @TempDir static Path classes;

  @BeforeAll
  static void compile() {
    Programs.compile(Programs.WEFT_JAR, classes, "Tour", "Departures", "Acts");
  }

  @Test
  void whereMpjExpressIsWrongOrSilentWeftFollowsMpi() {
    Result result =
        Command.weft("run", "-n", 4, "-cp", classes, Programs.PACKAGE + "Departures", "own")
            .run()
            .expect(0);
    assertThat(result.lines()).hasSize(4).allMatch(line -> line.endsWith("has passed"));
    assertThat(result.stderr()).isEmpty();
  }

  @Test
  void theProgramsUseEveryExportedMember() throws IOException {
    Set<String> used = new HashSet<>();
    for (ClassModel program : read(classes)) {
      for (PoolEntry entry : program.constantPool()) {
        if (entry instanceof MemberRefEntry it) {
          used.add(key(it.owner().asInternalName(), it.name(), it.type()));
        }
      }
    }
    List<String> exported = new ArrayList<>();
    for (ClassModel type : read(Command.HOME.resolve("weft-mpj/target/classes/mpi"))) {
      if (type.flags().has(AccessFlag.PUBLIC)) {
        String name = type.thisClass().asInternalName();
        // A constant leaves no reference, and it is the library that calls an abstract method.
        type.fields().stream()
            .filter(it -> it.flags().has(AccessFlag.PUBLIC) && !it.flags().has(AccessFlag.FINAL))
            .forEach(it -> exported.add(key(name, it.fieldName(), it.fieldType())));
        type.methods().stream()
            .filter(it -> it.flags().has(AccessFlag.PUBLIC) && !it.flags().has(AccessFlag.ABSTRACT))
            .forEach(it -> exported.add(key(name, it.methodName(), it.methodType())));
      }
    }
    used.addAll(
        used.stream().map(it -> it.replaceFirst("^mpi/Int(ra|er)comm", "mpi/Comm")).toList());
    assertThat(exported).hasSizeGreaterThan(190).isSubsetOf(used);
  }

  private static String key(String owner, Utf8Entry name, Utf8Entry descriptor) {
    return owner + "." + name.stringValue() + descriptor.stringValue();
  }

  private static List<ClassModel> read(Path directory) throws IOException {
    List<ClassModel> models = new ArrayList<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        models.add(ClassFile.of().parse(file));
      }
    }
    return models;
  }
}
