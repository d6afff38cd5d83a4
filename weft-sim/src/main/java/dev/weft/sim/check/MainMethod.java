package dev.weft.sim.check;

import dev.weft.sim.job.Scenario;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a class as the {@code java} command does, whichever form its main method has. */
public record MainMethod(String className, List<String> arguments) implements Scenario.Entry {
  @Override
  public void run(ClassLoader loader) throws Throwable {
    Class<?> type = Class.forName(className, /* initialize= */ true, loader);
    Method main = find(type).orElseThrow();
    main.setAccessible(true);
    try {
      Object instance = null;
      if (!Modifier.isStatic(main.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      Object[] words = {arguments.toArray(String[]::new)};
      main.invoke(instance, Arrays.copyOf(words, main.getParameterCount()));
    } catch (InvocationTargetException thrown) {
      throw Objects.requireNonNull(thrown.getCause());
    }
  }

  /** One that takes the arguments comes before one that does not. */
  static Optional<Method> find(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .flatMap(it -> Stream.of(it.getDeclaredMethods()))
        .filter(it -> it.getName().equals("main") && !Modifier.isPrivate(it.getModifiers()))
        .filter(
            it ->
                it.getParameterCount() == 0
                    || Arrays.equals(it.getParameterTypes(), new Class<?>[] {String[].class}))
        .min(Comparator.comparing(it -> it.getParameterCount() == 0));
  }
}
