package dev.tutti.simulator.job;

import java.lang.classfile.AccessFlags;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.FieldTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether a class that has been used can be made as good as new, which is far quicker than loading
 * it again. In case of doubt it cannot.
 */
enum StaticState {
  /** It has no static field that can change. */
  NONE,
  /**
   * Its initialiser depends on nothing and affects nothing else, so running that again before a run
   * cannot be told from running it at the class's first use.
   */
  RESETTABLE,
  NOT_RESETTABLE;

  static final String RESET_METHOD = "tutti$reset";

  /** What an initialiser may use. None of it calls a program's code, or keeps anything. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "java/lang/(Object|String|StringBuilder|Math|StrictMath|Byte|Short|Integer|Long|Float|Double|Character|Boolean)"
              + "\\.(?!getInteger|getLong|getBoolean).*|java/lang/Class\\.desiredAssertionStatus|java/time/Duration\\..*"
              + "|java/util/((Array|Linked)?List|(Linked)?(Hash|Tree)?(Map|Set)|ArrayDeque|Arrays|Random|SplittableRandom"
              + "|concurrent/atomic/\\w+|concurrent/ConcurrentHashMap)\\..*|dev/tutti/(Codec|Op|Span|ElementType)\\..*");

  static StaticState of(ClassModel model) {
    List<FieldModel> variables = variablesOf(model);
    Optional<MethodModel> initialiser = initialiserOf(model);
    if ((variables.isEmpty() && initialiser.isEmpty())
        || isSwitchTable(model, variables)
        || isConstantEnum(model, variables)) {
      return NONE;
    }
    boolean isPlainClass =
        !model.flags().has(AccessFlag.INTERFACE) && !model.flags().has(AccessFlag.ENUM);
    return isPlainClass
            && !mayChangeSerialVersion(model, variables)
            && variables.stream()
                .allMatch(field -> field.findAttribute(Attributes.constantValue()).isEmpty())
            && initialiser.stream()
                .flatMap(StaticState::codeOf)
                .allMatch(element -> isHarmless(model, element))
        ? RESETTABLE
        : NOT_RESETTABLE;
  }

  /** Adds the method that clears the fields and repeats the initialiser, and lets it set them. */
  static ClassTransform addingReset(ClassModel model) {
    ClassTransform unlocking =
        (builder, element) -> {
          if (element instanceof FieldModel field && isVariable(field)) {
            FieldTransform notFinal =
                (changed, part) -> {
                  if (part instanceof AccessFlags flags) {
                    changed.withFlags(flags.flagsMask() & ~ClassFile.ACC_FINAL);
                  } else {
                    changed.with(part);
                  }
                };
            builder.transformField(field, notFinal);
          } else {
            builder.with(element);
          }
        };
    int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;
    return unlocking.andThen(
        ClassTransform.endHandler(builder ->
            builder.withMethodBody(
                RESET_METHOD, ConstantDescs.MTD_void, flags, code -> reset(model, code))));
  }

  private static void reset(ClassModel model, CodeBuilder code) {
    for (FieldModel field : variablesOf(model)) {
      switch (TypeKind.from(field.fieldTypeSymbol()).asLoadable()) {
        case LONG -> code.lconst_0();
        case FLOAT -> code.fconst_0();
        case DOUBLE -> code.dconst_0();
        case INT -> code.iconst_0();
        default -> code.aconst_null();
      }
      code.putstatic(
          model.thisClass().asSymbol(), field.fieldName().stringValue(), field.fieldTypeSymbol());
    }
    initialiserOf(model)
        .flatMap(MethodModel::code)
        .ifPresentOrElse(body -> body.forEach(code::with), code::return_);
  }

  /** A default serialVersionUID depends on whether the fields that are not private are final. */
  private static boolean mayChangeSerialVersion(ClassModel model, List<FieldModel> variables) {
    boolean mayBeSerializable =
        !model.interfaces().isEmpty()
            || model.superclass().stream()
                .anyMatch(type -> !type.name().equalsString("java/lang/Object"));
    return mayBeSerializable
        && variables.stream()
            .anyMatch(field ->
                field.flags().has(AccessFlag.FINAL) && !field.flags().has(AccessFlag.PRIVATE));
  }

  private static boolean isHarmless(ClassModel model, CodeElement element) {
    return switch (element) {
      case FieldInstruction field ->
          isOwn(model, field)
              || HARMLESS.matcher(field.owner().asInternalName() + "." + field.name()).matches();
      case InvokeInstruction call ->
          HARMLESS.matcher(call.owner().asInternalName() + "." + call.name()).matches();
      case InvokeDynamicInstruction call -> call.name().equalsString("makeConcatWithConstants");
      default -> true;
    };
  }

  /** An inherited field is named as if it were the class's own. */
  private static boolean isOwn(ClassModel model, FieldInstruction use) {
    return use.owner().equals(model.thisClass())
        && model.fields().stream().anyMatch(field -> field.fieldName().equals(use.name()));
  }

  /** The compiler's table for a switch on an enum, which never changes. */
  private static boolean isSwitchTable(ClassModel model, List<FieldModel> variables) {
    return model.flags().has(AccessFlag.SYNTHETIC)
        && variables.stream()
            .allMatch(field -> field.fieldName().stringValue().startsWith("$SwitchMap$"));
  }

  private static boolean isConstantEnum(ClassModel model, List<FieldModel> variables) {
    return model.flags().has(AccessFlag.ENUM)
        && variables.stream()
            .allMatch(field ->
                field.flags().has(AccessFlag.ENUM) || field.flags().has(AccessFlag.SYNTHETIC))
        && model.fields().stream()
            .filter(field -> !field.flags().has(AccessFlag.STATIC))
            .allMatch(field ->
                field.flags().has(AccessFlag.FINAL)
                    && (field.fieldTypeSymbol().isPrimitive()
                        || field.fieldTypeSymbol().equals(ConstantDescs.CD_String)))
        && model.methods().stream()
            .filter(method -> method.methodName().stringValue().startsWith("<"))
            .flatMap(StaticState::codeOf)
            .allMatch(element -> isHarmless(model, element) || makesConstant(model, element));
  }

  private static boolean makesConstant(ClassModel model, CodeElement element) {
    return element instanceof InvokeInstruction call
        && (call.name().equalsString("$values")
            || call.name().equalsString(ConstantDescs.INIT_NAME))
        && (call.owner().equals(model.thisClass())
            || call.owner().name().equalsString("java/lang/Enum"));
  }

  private static List<FieldModel> variablesOf(ClassModel model) {
    return model.fields().stream().filter(StaticState::isVariable).toList();
  }

  private static boolean isVariable(FieldModel field) {
    return field.flags().has(AccessFlag.STATIC)
        && !(field.flags().has(AccessFlag.FINAL)
            && field.findAttribute(Attributes.constantValue()).isPresent());
  }

  private static Optional<MethodModel> initialiserOf(ClassModel model) {
    return model.methods().stream()
        .filter(method -> method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME))
        .findFirst();
  }

  private static Stream<CodeElement> codeOf(MethodModel method) {
    return method.code().stream().flatMap(code -> code.elementStream());
  }
}
