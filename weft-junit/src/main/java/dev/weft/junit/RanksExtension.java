package dev.weft.junit;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.junit.process.Failure;
import dev.weft.junit.process.ProcessJob;
import dev.weft.junit.script.Script;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** Runs a job where JUnit would call the test and the methods around it. */
final class RanksExtension
    implements TestTemplateInvocationContextProvider, ParameterResolver, InvocationInterceptor {
  private static final int MOST_RANKS = 1024;

  /** Another template, such as a parameterized test, brings the invocations itself. */
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return Stream.of(context.getRequiredTestMethod().getAnnotations())
        .map(Annotation::annotationType)
        .filter(
            type -> type != OnRanks.class && !AnnotationSupport.isAnnotated(type, OnRanks.class))
        .noneMatch(type -> AnnotationSupport.isAnnotated(type, TestTemplate.class));
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    return Stream.of(
        new TestTemplateInvocationContext() {
          @Override
          public String getDisplayName(int index) {
            return context.getDisplayName();
          }
        });
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return Script.supplies(parameter.getParameter().getType());
  }

  /** Each rank fills in its own. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  /**
   * A needless {@code @Test} makes a second test of the method, which must not run without ranks.
   */
  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    interceptTestTemplateMethod(invocation, call, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    OnRanks job =
        AnnotationSupport.findAnnotation(call.getExecutable(), OnRanks.class).orElseThrow();
    check(job);
    Script script = Scripts.of(context, call.getArguments());
    Class<?> type = context.getRequiredTestClass();
    Optional<Failure> failure =
        job.processes()
            ? ProcessJob.run(
                script, type, job.value(), settings(), Duration.ofSeconds(job.seconds()))
            : SimulatedJob.run(script, type, job, settings());
    if (failure.isPresent()) {
      Throwable cause = failure.get().thrown().orElse(null);
      throw cause instanceof TestAbortedException
          ? cause
          : new AssertionError(failure.get().words(), cause);
    }
  }

  private static void check(OnRanks job) {
    require(
        job.value() >= 1 && job.value() <= MOST_RANKS,
        "asks for " + job.value() + " ranks, but takes from 1 to " + MOST_RANKS);
    require(job.schedules() >= 1, "needs at least 1 schedule, not " + job.schedules());
    require(job.seconds() >= 1, "needs at least 1 second, not " + job.seconds());
    require(
        !job.processes() || job.seed().isEmpty(), "has a seed, which real processes cannot follow");
    require(
        !OnRanks.class.getModule().isNamed(),
        "needs the tests on the class path, and not on the module path (for Surefire, set useModulePath to false)");
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ExtensionConfigurationException("@OnRanks " + otherwise);
    }
  }

  /** As under {@code weft check}, a test is strict unless the user has said otherwise. */
  private static Settings settings() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putIfAbsent(Setting.STRICT.variable(), "on");
    return Settings.read(environment, System.getProperties());
  }
}
