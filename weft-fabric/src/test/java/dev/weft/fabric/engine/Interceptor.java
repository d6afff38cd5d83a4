package dev.weft.fabric.engine;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Stands in for every method of an interface. */
interface Interceptor {
  Object call(Method method, Object[] arguments) throws ReflectiveOperationException;

  static <T> T of(Class<T> type, Interceptor interceptor) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> interceptor.call(method, arguments)));
  }
}
