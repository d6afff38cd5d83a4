package dev.weft.junit.script;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Session;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in a test. It knows classes only by name, since each rank has its own.
 *
 * @param classes the outermost test class, and then those nested in it; an index here is a depth
 * @param asserts whether Java's assertions are enabled
 */
public record Script(List<String> classes, List<Value> fields, List<Call> calls, boolean asserts)
    implements Serializable {

  /** What to put in a field. */
  public record Value(int depth, String owner, String name, Parcel value) implements Serializable {}

  /** A method to call. An argument that the rank {@link #supplies} is ignored. */
  public record Call(
      int depth, String owner, String name, String descriptor, List<Parcel> arguments)
      implements Serializable {
    public static Call of(int depth, Method method, List<Parcel> arguments) {
      String descriptor =
          MethodType.methodType(void.class, method.getParameterTypes()).toMethodDescriptorString();
      return new Call(
          depth, method.getDeclaringClass().getName(), method.getName(), descriptor, arguments);
    }

    private Method find(ClassLoader loader) throws ReflectiveOperationException {
      Class<?>[] parameters =
          MethodType.fromMethodDescriptorString(descriptor, loader).parameterArray();
      Method method = loader.loadClass(owner).getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return method;
    }
  }

  /** Whether each rank has its own argument of this type. */
  public static boolean supplies(Class<?> type) {
    return type == Session.class || type == Communicator.class;
  }

  /**
   * Runs it to the end, or to the first exception. Nothing is cleaned up after that, because the
   * clean-up could wait for the other ranks, and a deadlock would hide the cause.
   */
  public void run(ClassLoader loader) throws Throwable {
    loader.setDefaultAssertionStatus(asserts);
    Session session = null;
    try {
      List<Object> instances = instantiate(loader);
      for (Call call : calls) {
        Method method = call.find(loader);
        Class<?>[] types = method.getParameterTypes();
        @Nullable Object[] arguments = new @Nullable Object[types.length];
        for (int i = 0; i < types.length; i++) {
          if (supplies(types[i])) {
            session = session == null ? Session.open() : session;
            arguments[i] = types[i] == Session.class ? session : session.world();
          } else {
            arguments[i] = call.arguments.get(i).open(loader);
          }
        }
        method.invoke(instances.get(call.depth), arguments);
      }
      if (session != null) {
        session.close();
      }
    } catch (InvocationTargetException thrown) {
      Throwable cause = Objects.requireNonNull(thrown.getCause());
      if (session != null && Withdrawal.is(cause)) {
        withdraw(session);
      }
      throw cause;
    }
  }

  /** The others run on, and their waits for any rank must not count on this one. */
  private static void withdraw(Session session) {
    try {
      session.close();
    } catch (MpiException unfinished) {
      // It has left in the middle of the test, so some of its work is undone.
    }
  }

  private List<Object> instantiate(ClassLoader loader)
      throws ReflectiveOperationException, IOException {
    List<Object> instances = new ArrayList<>();
    for (String name : classes) {
      Object[] enclosing = instances.isEmpty() ? new Object[0] : new Object[] {instances.getLast()};
      Constructor<?> constructor =
          Stream.of(loader.loadClass(name).getDeclaredConstructors())
              .filter(it -> it.getParameterCount() == enclosing.length)
              .findFirst()
              .orElseThrow();
      constructor.setAccessible(true);
      instances.add(constructor.newInstance(enclosing));
    }
    for (Value value : fields) {
      Field field = loader.loadClass(value.owner).getDeclaredField(value.name);
      field.setAccessible(true);
      field.set(instances.get(value.depth), value.value.open(loader));
    }
    return instances;
  }
}
