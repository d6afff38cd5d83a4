package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.cluster.TestHosts;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The C compiler checks each of Weft's offsets and constants against the installed headers, or
 * those in CPATH.
 */
class AbiTest {
  @ParameterizedTest
  @CsvSource({
    "dev.weft.ofi.Abi, libfabric-dev, rdma/fabric.h rdma/fi_cm.h rdma/fi_errno.h rdma/fi_rma.h",
    "dev.weft.ucx.Abi, libucx-dev, ucp/api/ucp.h"
  })
  void everyNumberIsTheHeaders(Class<?> abi, String debianPackage, String headers)
      throws IllegalAccessException {
    TestHosts.require("gcc", "gcc");
    StringBuilder source = new StringBuilder("#include <stddef.h>\n#include <sys/uio.h>\n");
    Stream.of(headers.split(" ")).forEach(header -> source.append("#include <" + header + ">\n"));
    Namespace.require(
        compile(source).status() == 0, "the headers are missing: install " + debianPackage);
    assertThat(abi.getDeclaredFields()).hasSizeGreaterThan(30);
    for (Field field : abi.getDeclaredFields()) {
      field.setAccessible(true);
      source.append(claim(field.getName(), field.getLong(null)));
    }
    assertThat(compile(source).expect(0).stderr()).isEmpty();
    assertThat(compile(source.append(claim("IOVEC__IOV_LEN", 9))).stderr())
        .as("a wrong number")
        .contains("IOVEC__IOV_LEN");
  }

  private static String claim(String name, long value) {
    String[] parts = name.toLowerCase(Locale.ROOT).split("__", -1);
    String expression =
        parts.length == 2
            ? "offsetof(%s, %s)".formatted(type(parts[0]), parts[1])
            : name.startsWith("SIZEOF_")
                ? "sizeof(%s)".formatted(type(parts[0].substring("sizeof_".length())))
                : name;
    return "_Static_assert((long long) (%s) == %dLL, \"%s\");%n".formatted(expression, value, name);
  }

  private static String type(String name) {
    return name.endsWith("_t") ? name : "struct " + name;
  }

  private static Result compile(CharSequence source) {
    return Command.of("gcc", "-fsyntax-only", "-x", "c", "-").stdin(source.toString()).run();
  }
}
