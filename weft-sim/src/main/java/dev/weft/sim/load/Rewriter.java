package dev.weft.sim.load;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns a class's calls of the JDK into calls of {@link Hooks}. Its lines stay as they are. */
final class Rewriter {
  private static final ClassDesc HOOKS = ClassDesc.of(Hooks.class.getName());
  private static final ClassDesc RANDOM = ClassDesc.of(Random.class.getName());

  /** The methods for which there is a hook of the same name, by their classes. */
  private static final Map<String, Set<String>> REPLACED =
      Map.of(
          "java/lang/System",
          Set.of("exit", "nanoTime", "currentTimeMillis", "getenv", "setIn", "setOut", "setErr"),
          "java/lang/Runtime",
          Set.of("exit", "halt", "addShutdownHook", "removeShutdownHook"),
          "java/lang/Thread",
          Set.of("sleep", "yield", "onSpinWait"),
          "java/lang/Math",
          Set.of("random"),
          "java/lang/IO",
          Set.of("readln"),
          "java/util/Collections",
          Set.of("shuffle"),
          "java/util/concurrent/TimeUnit",
          Set.of("sleep"),
          "java/util/concurrent/Future",
          Set.of("get", "isDone"),
          "java/util/concurrent/locks/LockSupport",
          Set.of("parkNanos"),
          "java/util/concurrent/CompletableFuture",
          Set.of("get", "join", "isDone"));

  /** Calls, as class, name and arguments, that are left as they are and reported to a hook. */
  private static final Map<String, Pattern> REPORTED =
      Map.of(
          "onClock",
          Pattern.compile(
              "java/time/\\w+\\.now\\(.*|java/time/Clock\\.system.*|java/util/Date\\.<init>\\(\\).*"
                  + "|java/util/Calendar\\.getInstance.*"),
          "onRandom",
          Pattern.compile(
              "java/util/concurrent/ThreadLocalRandom\\.current.*|java/util/UUID\\.randomUUID.*"
                  + "|java/(security/Secure|util/Splittable)Random\\.<init>\\(\\).*"
                  + "|java/util/random/RandomGenerator\\.(getDefault|of)\\(.*"),
          "onThread",
          Pattern.compile(
              "java/lang/Thread(\\$Builder.*)?\\.(<init>|start\\w*|unstarted)\\(.*|java/util/Timer\\.<init>.*"
                  + "|java/util/concurrent/(Executors\\.new|\\w+(Executor|Pool)\\.<init>|\\w+\\.\\w+Async).*"));

  private final ClassLoader source;

  Rewriter(ClassLoader source) {
    this.source = source;
  }

  byte[] rewrite(byte[] bytes) {
    // A class that is missing is taken for a plain one. The JVM would not miss it until it is used.
    ClassFile files =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.defaultResolver()
                    .orElse(ClassHierarchyResolver.ofResourceParsing(source))
                    .orElse(
                        _ ->
                            ClassHierarchyResolver.ClassHierarchyInfo.ofClass(
                                ConstantDescs.CD_Object))));
    ClassModel model = files.parse(bytes);
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof MemberRefEntry member && matters(member)) {
        return files.transformClass(
            model, ClassTransform.transformingMethodBodies(Rewriter::change));
      }
    }
    return bytes;
  }

  private static boolean matters(MemberRefEntry member) {
    return member.owner().asInternalName().startsWith("java/")
        && !(member instanceof FieldRefEntry)
        && (isReplaced(member.owner().asInternalName(), member.name().stringValue())
            || isUnseeded(member)
            || reporterOf(member).isPresent());
  }

  private static boolean isReplaced(String owner, String name) {
    return REPLACED.getOrDefault(owner, Set.of()).contains(name);
  }

  private static boolean isUnseeded(MemberRefEntry member) {
    return nameOf(member).equals("java/util/Random.<init>()V");
  }

  private static Optional<String> reporterOf(MemberRefEntry member) {
    String name = nameOf(member);
    return REPORTED.keySet().stream()
        .filter(hook -> Objects.requireNonNull(REPORTED.get(hook)).matcher(name).matches())
        .findFirst();
  }

  private static String nameOf(MemberRefEntry member) {
    return member.owner().asInternalName() + "." + member.name() + member.type();
  }

  private static void change(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call && matters(call.method())) {
      change(code, call);
    } else if (element instanceof InvokeDynamicInstruction site
        && site.bootstrapMethod().owner().displayName().equals("LambdaMetafactory")) {
      ConstantDesc[] arguments =
          site.bootstrapArgs().stream().map(Rewriter::hooked).toArray(ConstantDesc[]::new);
      code.invokedynamic(
          DynamicCallSiteDesc.of(
              site.bootstrapMethod(), site.name().stringValue(), site.typeSymbol(), arguments));
    } else {
      code.with(element);
    }
  }

  private static void change(CodeBuilder code, InvokeInstruction call) {
    String name = call.name().stringValue();
    Optional<String> reporter = reporterOf(call.method());
    if (isUnseeded(call.method())) {
      code.invokestatic(HOOKS, "nextSeed", MethodTypeDesc.of(ConstantDescs.CD_long));
      code.invokespecial(
          RANDOM, name, MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_long));
    } else if (reporter.isPresent()) {
      code.invokestatic(HOOKS, reporter.get(), ConstantDescs.MTD_void).with(call);
    } else if (call.opcode() == Opcode.INVOKESTATIC) {
      code.invokestatic(HOOKS, name, call.typeSymbol());
    } else if (call.opcode() == Opcode.INVOKESPECIAL) {
      code.with(call);
    } else {
      code.invokestatic(
          HOOKS, name, call.typeSymbol().insertParameterTypes(0, call.owner().asSymbol()));
    }
  }

  /** The same for a method reference, such as {@code System::exit}. */
  private static ConstantDesc hooked(ConstantDesc argument) {
    if (argument instanceof DirectMethodHandleDesc method
        && isReplaced(
            method.owner().descriptorString().replaceAll("^L|;$", ""), method.methodName())) {
      return MethodHandleDesc.ofMethod(
          DirectMethodHandleDesc.Kind.STATIC, HOOKS, method.methodName(), method.invocationType());
    }
    return argument;
  }
}
