package dev.weft.mpi.error;

import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The outermost method of the library on a stack, and the program's line that called it.
 *
 * @param method such as "bcast", or nothing if the stack is not in the library
 * @param place such as "Solver.java:88", or a class's name if it has no line numbers, or nothing
 */
public record CallSite(String method, String place) {
  public static final CallSite UNKNOWN = new CallSite("", "");

  /** The site of the current call. */
  public static CallSite here() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                find(
                    frames.iterator(),
                    StackFrame::toStackTraceElement,
                    frame -> isLibrary(frame.getDeclaringClass())));
  }

  /** The site on a stack that was taken earlier, or of another thread. */
  public static CallSite of(StackTraceElement[] stack) {
    return find(Arrays.asList(stack).iterator(), frame -> frame, CallSite::isLibrary);
  }

  private static <F> CallSite find(
      Iterator<F> stack, Function<F, StackTraceElement> elements, Predicate<F> isLibrary) {
    String method = "";
    while (stack.hasNext()) {
      F next = stack.next();
      StackTraceElement frame = elements.apply(next);
      if (isLibrary.test(next)) {
        method = frame.getMethodName().startsWith("lambda$") ? method : methodOf(frame);
      } else if (!isOfJdk(frame) && !isBeneath(frame.getClassName())) {
        String file = frame.getFileName();
        return new CallSite(
            method, file == null ? frame.getClassName() : file + ":" + frame.getLineNumber());
      }
    }
    return new CallSite(method, "");
  }

  private static boolean isBeneath(String className) {
    return className.startsWith("dev.weft.fabric.")
        || className.startsWith("dev.weft.sim.")
        || className.startsWith("dev.weft.junit.");
  }

  private static String methodOf(StackTraceElement frame) {
    String type = frame.getClassName().replaceFirst(".*[.$]", "");
    return switch (frame.getMethodName()) {
      case "<init>" -> "new " + type;
      case "of" -> type + ".of";
      default -> frame.getMethodName();
    };
  }

  public static boolean isOfJdk(StackTraceElement frame) {
    String module = frame.getModuleName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  private static boolean isLibrary(Class<?> type) {
    return type.getName().startsWith("dev.weft.mpi.")
        || type.getNestHost().isAnnotationPresent(Face.class);
  }

  private static boolean isLibrary(StackTraceElement frame) {
    String name = frame.getClassName();
    try {
      return name.startsWith("dev.weft.mpi.")
          || (name.startsWith("mpi.")
              && isLibrary(
                  Class.forName(name, /* initialize= */ false, Face.class.getClassLoader())));
    } catch (ClassNotFoundException ofTheProgram) {
      return false;
    }
  }

  /** Such as "bcast at Solver.java:88". */
  @Override
  public String toString() {
    return (method.isEmpty() ? "a call" : method)
        + (place.isEmpty() ? "" : (place.contains(":") ? " at " : " in ") + place);
  }
}
