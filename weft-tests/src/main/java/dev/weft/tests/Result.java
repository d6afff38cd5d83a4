package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a command ended, and what it wrote, read as UTF-8. */
public record Result(String command, int status, String stdout, String stderr) {
  /** Asserts the exit status, and shows all output if it is another. */
  public Result expect(int expected) {
    assertThat(status)
        .as("status of %s%n--- stdout%n%s%n--- stderr%n%s", command, stdout, stderr)
        .isEqualTo(expected);
    return this;
  }

  /** The lines of standard output. */
  public List<String> lines() {
    return stdout.lines().toList();
  }
}
