package dev.weft.cli.program;

import static dev.weft.cli.host.CLibrary.call;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/**
 * Replaces this process with a program. A child would not do for the rank of another launcher: the
 * JDK closes the descriptor on which that talks to it.
 */
public final class Exec {
  private final Arena arena = Arena.ofAuto();
  private final Charset charset = Charset.forName(System.getProperty("native.encoding"));

  private Exec() {}

  /** Returns only if it fails, with the failure to throw. */
  public static LaunchException become(Executable program) {
    new Exec().run(program);
    return LaunchException.failure("cannot execute " + program.command().getFirst());
  }

  private void run(Executable program) {
    Map<String, String> wanted = UserEnvironment.read();
    wanted.putAll(program.variables());
    // Variables that are left alone keep their very bytes.
    for (String name : System.getenv().keySet()) {
      if (!wanted.containsKey(name)) {
        call("unsetenv", text(name));
      }
    }
    wanted.forEach(
        (name, value) -> {
          if (!value.equals(System.getenv(name))) {
            call("setenv", text(name), text(value), 1);
          }
        });
    List<String> command = program.command();
    MemorySegment words = arena.allocate(ValueLayout.ADDRESS, command.size() + 1L);
    for (int i = 0; i < command.size(); i++) {
      words.setAtIndex(ValueLayout.ADDRESS, i, text(command.get(i)));
    }
    if (call("chdir", text(program.directory().toString())) == 0) {
      call("execv", text(command.getFirst()), words);
    }
  }

  private MemorySegment text(String text) {
    return arena.allocateFrom(ValueLayout.JAVA_BYTE, (text + "\0").getBytes(charset));
  }
}
