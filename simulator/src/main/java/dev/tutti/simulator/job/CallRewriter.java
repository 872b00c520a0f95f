package dev.tutti.simulator.job;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.time.Clock;
import java.util.regex.Pattern;

/** Redirects one method's calls of the JDK to the {@link StandIns}. */
final class CallRewriter implements CodeTransform {
  private static final ClassDesc STAND_INS = ClassDesc.of(StandIns.class.getName());
  private static final ClassDesc THREAD = ClassDesc.of(Thread.class.getName());
  private static final ClassDesc CLOCK = ClassDesc.of(Clock.class.getName());

  // An owner, a name and a descriptor, or the start of that.
  private static final Pattern ALWAYS =
      Pattern.compile("Ljava/lang/(System;exit|Runtime;exit|Runtime;halt|Thread;ofPlatform)\\(.*");
  private static final Pattern TIME =
      Pattern.compile(
          "Ljava/(lang/System;(nanoTime|currentTimeMillis)\\(.*|(lang/Thread|util/concurrent/TimeUnit);sleep\\(.*"
              + "|util/concurrent/locks/LockSupport;parkNanos\\(J.*|time/(Instant;now|Clock;system(UTC|DefaultZone))\\(\\).*|time/Clock;system\\(.*)");
  private static final Pattern LOCAL_TIME =
      Pattern.compile(
          "Ljava/time/((Local|Zoned|Offset)(Date|Time|DateTime)|Year|YearMonth);now\\((Ljava/time/ZoneId;)?\\).*");
  private static final Pattern POOL =
      Pattern.compile(
          "Ljava/util/concurrent/(CompletableFuture;\\w+Async\\(|ForkJoin|Recursive).*");
  private static final Pattern THREAD_FACTORY =
      Pattern.compile("Ljava/lang/Thread;<init>\\(Ljava/lang/Runnable;(Ljava/lang/String;)?\\)V");
  private static final String NEW_DATE = "Ljava/util/Date;<init>()V";

  private final boolean hasVirtualTime;
  private int threadsUnderConstruction;

  CallRewriter(boolean hasVirtualTime) {
    this.hasVirtualTime = hasVirtualTime;
  }

  boolean appliesTo(ClassModel model) {
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof MemberRefEntry member
          && member.owner().asSymbol().isClassOrInterface()) {
        String call = member.owner().asSymbol().descriptorString() + member.name() + member.type();
        if (isRedirected(call)
            || readsLocalTime(call)
            || usesPool(call)
            || makesDate(call)
            || call.startsWith(THREAD.descriptorString() + "<init>")) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    switch (element) {
      case InvokeInstruction call -> invoke(code, call);
      case InvokeDynamicInstruction call ->
          code.invokedynamic(
              DynamicCallSiteDesc.of(
                  call.bootstrapMethod(),
                  call.name().stringValue(),
                  call.typeSymbol(),
                  call.bootstrapArgs().stream()
                      .map(this::redirected)
                      .toArray(ConstantDesc[]::new)));
      default -> {
        threadsUnderConstruction +=
            element instanceof NewObjectInstruction made
                    && made.className().asSymbol().equals(THREAD)
                ? 1
                : 0;
        code.with(element);
      }
    }
  }

  private void invoke(CodeBuilder code, InvokeInstruction call) {
    ClassDesc owner = call.owner().asSymbol();
    String name = call.name().stringValue();
    MethodTypeDesc type = call.typeSymbol();
    String whole = owner.descriptorString() + name + type.descriptorString();
    if (isRedirected(whole)) {
      code.invokestatic(
          STAND_INS,
          name,
          call.opcode() == Opcode.INVOKESTATIC ? type : type.insertParameterTypes(0, owner));
    } else if (readsLocalTime(whole)) {
      code.invokestatic(
          STAND_INS,
          type.parameterCount() == 0 ? "systemDefaultZone" : "system",
          type.changeReturnType(CLOCK));
      code.invokestatic(owner, name, MethodTypeDesc.of(type.returnType(), CLOCK));
    } else if (makesDate(whole)) {
      code.invokestatic(STAND_INS, "currentTimeMillis", MethodTypeDesc.of(ConstantDescs.CD_long));
      code.invokespecial(owner, name, type.insertParameterTypes(0, ConstantDescs.CD_long));
    } else {
      if (usesPool(whole)) {
        code.invokestatic(STAND_INS, "usesPool", ConstantDescs.MTD_void);
      }
      code.with(call);
    }
    if (owner.equals(THREAD) && name.equals(ConstantDescs.INIT_NAME)) {
      // After new Thread(...) it is on the stack, and after super(...) it is this.
      if (threadsUnderConstruction > 0) {
        threadsUnderConstruction--;
        code.dup();
      } else {
        code.aload(0);
      }
      code.invokestatic(STAND_INS, "made", MethodTypeDesc.of(ConstantDescs.CD_void, THREAD));
    }
  }

  /** For a method reference. */
  private ConstantDesc redirected(ConstantDesc argument) {
    if (!(argument instanceof DirectMethodHandleDesc method)) {
      return argument;
    }
    String call =
        method.owner().descriptorString() + method.methodName() + method.lookupDescriptor();
    boolean makesThread = THREAD_FACTORY.matcher(call).matches();
    return makesThread || isRedirected(call)
        ? MethodHandleDesc.ofMethod(
            DirectMethodHandleDesc.Kind.STATIC,
            STAND_INS,
            makesThread ? "newThread" : method.methodName(),
            method.invocationType())
        : argument;
  }

  private boolean isRedirected(String call) {
    return ALWAYS.matcher(call).matches() || (hasVirtualTime && TIME.matcher(call).matches());
  }

  private boolean makesDate(String call) {
    return hasVirtualTime && call.equals(NEW_DATE);
  }

  private boolean usesPool(String call) {
    return hasVirtualTime && POOL.matcher(call).matches();
  }

  private boolean readsLocalTime(String call) {
    return hasVirtualTime && LOCAL_TIME.matcher(call).matches();
  }
}
