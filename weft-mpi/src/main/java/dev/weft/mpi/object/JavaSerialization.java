package dev.weft.mpi.object;

import dev.weft.mpi.Codec;
import dev.weft.mpi.core.LocalRank;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The default codec: Java serialization behind a {@link Sieve}, with the program's classes. */
public final class JavaSerialization implements Codec {
  private final Sieve sieve;
  private final Thread opener;

  public JavaSerialization(LocalRank local) {
    sieve = new Sieve(local.settings());
    opener = local.callers().opener();
  }

  @Override
  public void encode(@Nullable Object value, OutputStream out) throws IOException {
    Writer writer = new Writer(out);
    try {
      writer.writeObject(value);
      writer.flush();
    } catch (NotSerializableException stranger) {
      throw new Refusal(writer.explain(String.valueOf(stranger.getMessage())), stranger);
    }
  }

  @Override
  public @Nullable Object decode(InputStream in) throws IOException {
    try (Reader reader = new Reader(in)) {
      return reader.readFiltered();
    } catch (ClassNotFoundException missing) {
      throw new Refusal("this rank has no class " + missing.getMessage(), missing);
    }
  }

  /** Notes the lambdas that hold {@code this}, which is seldom what their authors meant. */
  private static final class Writer extends ObjectOutputStream {
    private final Set<String> captured = new HashSet<>();

    Writer(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object next) {
      if (next instanceof SerializedLambda lambda
          && lambda.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic
          && lambda.getImplClass().equals(lambda.getCapturingClass())
          && lambda.getCapturedArgCount() > 0) {
        captured.add(lambda.getCapturedArg(0).getClass().getName());
      }
      return next;
    }

    String explain(String className) {
      int lambda = className.indexOf("$$Lambda");
      if (lambda >= 0) {
        return "the type of a lambda in " + className.substring(0, lambda) + " is not Serializable";
      }
      return className
          + " is not Serializable"
          + (captured.contains(className)
              ? ", and a lambda uses its methods or fields: make those static"
              : "");
    }
  }

  private final class Reader extends ObjectInputStream {
    private @Nullable String objection;

    Reader(InputStream in) throws IOException {
      super(in);
    }

    @Nullable Object readFiltered() throws IOException, ClassNotFoundException {
      ObjectInputFilter ofJvm = getObjectInputFilter();
      setObjectInputFilter(
          next -> {
            if (objection == null) {
              objection = sieve.objection(next, ofJvm);
            }
            return objection == null
                ? ObjectInputFilter.Status.UNDECIDED
                : ObjectInputFilter.Status.REJECTED;
          });
      try {
        return readObject();
      } catch (InvalidClassException invalid) {
        throw objection == null ? invalid : new Refusal(objection, invalid);
      }
    }

    /** The default would look only where Weft's own classes are. */
    @Override
    protected Class<?> resolveClass(ObjectStreamClass description)
        throws IOException, ClassNotFoundException {
      String name = description.getName();
      Optional<Class<?>> found =
          find(name, Stream.of(Thread.currentThread(), opener).map(Thread::getContextClassLoader))
              .or(() -> findAmongCallers(name));
      return found.isPresent() ? found.get() : super.resolveClass(description);
    }
  }

  private static Optional<Class<?>> findAmongCallers(String name) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> find(name, frames.map(it -> it.getDeclaringClass().getClassLoader())));
  }

  private static Optional<Class<?>> find(String name, Stream<ClassLoader> loaders) {
    return loaders
        .filter(Objects::nonNull)
        .distinct()
        .flatMap(loader -> load(name, loader).stream())
        .findFirst();
  }

  private static Optional<Class<?>> load(String name, ClassLoader loader) {
    try {
      return Optional.of(Class.forName(name, /* initialize= */ false, loader));
    } catch (ClassNotFoundException elsewhere) {
      return Optional.empty();
    }
  }
}
