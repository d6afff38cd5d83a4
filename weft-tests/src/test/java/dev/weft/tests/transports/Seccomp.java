package dev.weft.tests.transports;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Makes a system call fail in every thread of this process, as a container's profile does. */
@SuppressWarnings("restricted")
final class Seccomp {
  private static final boolean AMD64 = System.getProperty("os.arch").equals("amd64");
  private static final int PR_SET_NO_NEW_PRIVS = 38;
  private static final int SET_MODE_FILTER = 1;
  private static final int FLAG_TSYNC = 1;

  // Instructions of classic BPF, as little-endian words: code 2, jump 1, jump 1, operand 4.
  private static final long LOAD_NUMBER = 0x20;
  private static final long UNLESS_EQUAL_SKIP_ONE = 0x0100_0015;
  private static final long RETURN_EPERM = 0x0005_0001_0000_0006L;
  private static final long RETURN_ALLOW = 0x7fff_0000_0000_0006L;

  private Seccomp() {}

  static void forbid(String name) throws Throwable {
    MethodHandle syscall =
        Linker.nativeLinker()
            .downcallHandle(
                Linker.nativeLinker().defaultLookup().findOrThrow("syscall"),
                FunctionDescriptor.of(
                    JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                Linker.Option.firstVariadicArg(1));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment filter =
          arena.allocateFrom(
              JAVA_LONG,
              LOAD_NUMBER,
              number(name) << 32 | UNLESS_EQUAL_SKIP_ONE,
              RETURN_EPERM,
              RETURN_ALLOW);
      MemorySegment program = arena.allocateFrom(JAVA_LONG, 4, filter.address());
      if ((long) syscall.invoke(number("prctl"), PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0
          || (long)
                  syscall.invoke(
                      number("seccomp"), SET_MODE_FILTER, FLAG_TSYNC, program.address(), 0, 0)
              != 0) {
        throw new AssertionError("the kernel took no filter");
      }
    }
  }

  /** Arm and RISC-V share their numbers. */
  private static long number(String name) {
    return switch (name) {
      case "prctl" -> AMD64 ? 157 : 167;
      case "process_vm_readv" -> AMD64 ? 310 : 270;
      case "process_vm_writev" -> AMD64 ? 311 : 271;
      case "seccomp" -> AMD64 ? 317 : 277;
      case "memfd_create" -> AMD64 ? 319 : 279;
      default -> throw new IllegalArgumentException(name);
    };
  }
}
