package dev.weft.junit;

import static dev.weft.junit.RanksExtension.require;

import dev.weft.junit.script.Parcel;
import dev.weft.junit.script.Script;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Writes down what JUnit would do for a test, so that each rank can do it. */
final class Scripts {
  private Scripts() {}

  static Script of(ExtensionContext context, List<Object> arguments) throws Exception {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    List<String> classes = new ArrayList<>();
    List<Script.Value> fields = new ArrayList<>();
    List<Script.Call> before = new ArrayList<>();
    List<Script.Call> after = new ArrayList<>();
    for (int depth = 0; depth < instances.size(); depth++) {
      Class<?> type = instances.get(depth).getClass();
      int enclosing = Math.min(depth, 1);
      require(
          Stream.of(type.getDeclaredConstructors())
              .anyMatch(it -> it.getParameterCount() == enclosing),
          "needs a constructor without parameters in " + type.getName());
      classes.add(type.getName());
      for (Field field : AnnotationSupport.findAnnotatedFields(type, TempDir.class)) {
        Object directory = ReflectionSupport.tryToReadFieldValue(field, instances.get(depth)).get();
        fields.add(
            new Script.Value(
                depth, field.getDeclaringClass().getName(), field.getName(), Parcel.of(directory)));
      }
      before.addAll(around(depth, type, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN));
      after.addAll(0, around(depth, type, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP));
    }
    Method test = context.getRequiredTestMethod();
    List<Script.Call> calls = new ArrayList<>(before);
    calls.add(Script.Call.of(instances.size() - 1, test, copies(test, arguments)));
    calls.addAll(after);
    return new Script(
        classes, fields, calls, context.getRequiredTestClass().desiredAssertionStatus());
  }

  private static List<Script.Call> around(
      int depth, Class<?> type, Class<? extends Annotation> kind, HierarchyTraversalMode order)
      throws IOException {
    List<Script.Call> calls = new ArrayList<>();
    for (Method method : AnnotationSupport.findAnnotatedMethods(type, kind, order)) {
      require(
          Stream.of(method.getParameterTypes()).allMatch(Script::supplies),
          "runs "
              + method.getName()
              + " on each rank, where it can take only a Session or a Communicator");
      calls.add(
          Script.Call.of(
              depth, method, Collections.nCopies(method.getParameterCount(), Parcel.of(null))));
    }
    return calls;
  }

  private static List<Parcel> copies(Method test, List<Object> arguments) {
    List<Parcel> copies = new ArrayList<>();
    for (Object argument : arguments) {
      try {
        copies.add(Parcel.of(argument));
      } catch (IOException failure) {
        throw new ExtensionConfigurationException(
            "@OnRanks gives each rank a copy of parameter %s of %s, which must be Serializable or a Path"
                .formatted(copies.size() + 1, test.getName()),
            failure);
      }
    }
    return copies;
  }
}
