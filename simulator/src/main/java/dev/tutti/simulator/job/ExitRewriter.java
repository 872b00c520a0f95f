package dev.tutti.simulator.job;

import dev.tutti.simulator.SimulatedJob;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** Redirects a class's calls that would end the JVM to {@link SimulatedJob#exit(int)}. */
final class ExitRewriter {
  private static final ClassDesc STAND_IN = ClassDesc.of(SimulatedJob.class.getName());

  private ExitRewriter() {}

  static byte[] rewrite(byte[] classFile, ClassLoader hierarchy) {
    ClassFile format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(hierarchy)));
    ClassModel model = format.parse(classFile);
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof MemberRefEntry member && isExit(member)) {
        return format.transformClass(
            model, ClassTransform.transformingMethodBodies(ExitRewriter::redirect));
      }
    }
    return classFile;
  }

  private static void redirect(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call && isExit(call.method())) {
      MethodTypeDesc type = call.typeSymbol();
      boolean hasReceiver = call.opcode() != Opcode.INVOKESTATIC;
      code.invokestatic(
          STAND_IN,
          "exit",
          hasReceiver ? type.insertParameterTypes(0, call.owner().asSymbol()) : type);
    } else {
      code.with(element);
    }
  }

  private static boolean isExit(MemberRefEntry member) {
    return switch (member.owner().asInternalName() + "." + member.name().stringValue()) {
      case "java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt" -> true;
      default -> false;
    };
  }
}
