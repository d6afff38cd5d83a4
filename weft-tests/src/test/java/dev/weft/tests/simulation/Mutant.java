package dev.weft.tests.simulation;

import dev.weft.fabric.engine.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.constant.ClassDesc;
import java.util.Optional;

/** Loads its own copy of the library, the simulator and the trials, with one guard taken out. */
final class Mutant extends ClassLoader {
  /**
   * What one method of the engine calls or reads.
   *
   * @param answer what it gets instead, if it is to get a boolean
   */
  record Guard(String type, String method, String member, boolean answer) {}

  private final Guard guard;
  private int changes;

  Mutant(Guard guard) {
    super(Mutant.class.getClassLoader());
    this.guard = guard;
  }

  /** As {@link Hunt#firstFailure}. */
  Optional<String> firstFailure(Hunt hunt, long first, int count)
      throws ReflectiveOperationException {
    loadClass(target());
    Trial.check(changes > 0, "the engine no longer has %s", guard);
    Object failure =
        loadClass(Hunt.class.getName())
            .getMethod("firstFailure", String.class, long.class, int.class)
            .invoke(null, hunt.word(), first, count);
    return ((Optional<?>) failure).map(String.class::cast);
  }

  private String target() {
    return Engine.class.getPackageName() + "." + guard.type;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith("dev.weft.")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = name.equals(target()) ? mutate(in.readAllBytes()) : in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException failure) {
      throw new ClassNotFoundException(name, failure);
    }
  }

  private byte[] mutate(byte[] bytes) {
    ClassFile files = ClassFile.of();
    return files.transformClass(
        files.parse(bytes),
        ClassTransform.transformingMethodBodies(
            method -> method.methodName().equalsString(guard.method), this::change));
  }

  private void change(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call && call.name().equalsString(guard.member)) {
      for (ClassDesc argument : call.typeSymbol().parameterList().reversed()) {
        code.with(
            StackInstruction.of(
                TypeKind.from(argument).slotSize() == 2 ? Opcode.POP2 : Opcode.POP));
      }
      answer(code, call.typeSymbol().returnType());
    } else if (element instanceof FieldInstruction read
        && read.opcode() == Opcode.GETFIELD
        && read.name().equalsString(guard.member)) {
      answer(code, read.typeSymbol());
    } else {
      code.with(element);
    }
  }

  /** Drops the object that was to be asked, and answers in its place. */
  private void answer(CodeBuilder code, ClassDesc type) {
    changes++;
    code.pop();
    switch (TypeKind.from(type)) {
      case VOID -> {}
      case REFERENCE -> code.aconst_null();
      default -> code.loadConstant(guard.answer ? 1 : 0);
    }
  }
}
