package dev.tutti.codec;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the format of a class, and of all that it contains. A type variable stands for the format
 * of its argument, so a hand-written codec can be an argument too.
 */
public final class Derivation {
  /** Only a record whose type arguments grow, as in {@code A<T>(A<List<T>> next)}, gets further. */
  private static final int MOST_FORMS_WITHIN_ITSELF = 16;

  private static final Set<Class<?>> CONTAINERS =
      Set.of(List.class, Set.class, Map.class, Optional.class);

  private record Applied(Class<?> type, List<Format<Object>> arguments) {}

  private final String call;
  private final Map<Class<?>, Format<?>> given;
  private final Map<Applied, Format<Object>> made = new HashMap<>();

  /** The components that lead to the type at hand, the innermost first. */
  private final Deque<RecordComponent> path = new ArrayDeque<>();

  /**
   * Starts a derivation.
   *
   * @param call what errors start with
   * @param given the user's own formats for some classes
   */
  public Derivation(String call, Map<Class<?>, Format<?>> given) {
    this.call = call;
    this.given = given;
  }

  /** Throws {@link IllegalArgumentException} if some part of the type has no format. */
  @SuppressWarnings("unchecked") // The caller vouches for the type arguments.
  public <T> Format<T> derive(Class<? super T> type, List<Format<?>> arguments) {
    return (Format<T>) formatOf(type, arguments.stream().map(Derivation::untyped).toList());
  }

  private Format<Object> resolve(Type type, Map<Type, Format<Object>> variables) {
    return switch (type) {
      case Class<?> plain -> formatOf(plain, List.of());
      case ParameterizedType generic -> {
        Class<?> raw = (Class<?>) generic.getRawType();
        List<Format<Object>> arguments = new ArrayList<>();
        if (takesArguments(raw) && !given.containsKey(raw)) {
          for (Type argument : generic.getActualTypeArguments()) {
            arguments.add(resolve(argument, variables));
          }
        }
        yield formatOf(raw, arguments);
      }
      case GenericArrayType array -> arrayOf(resolve(array.getGenericComponentType(), variables));
      case WildcardType wildcard -> resolve(wildcard.getUpperBounds()[0], variables);
      default -> {
        Format<Object> bound = variables.get(type);
        if (bound == null) {
          throw refusal("nothing says what the type parameter " + type + " stands for");
        }
        yield bound;
      }
    };
  }

  private Format<Object> formatOf(Class<?> type, List<Format<Object>> arguments) {
    Format<?> own = given.get(type);
    if (own != null) {
      return untyped(own);
    }
    Applied applied = new Applied(type, arguments);
    Format<Object> known = made.get(applied);
    return known != null ? known : remember(applied, create(applied));
  }

  /**
   * Equal types must give equal formats, or a recursive generic record would never be met again.
   */
  private Format<Object> remember(Applied applied, Format<?> format) {
    return made.computeIfAbsent(applied, _ -> untyped(format));
  }

  private Format<?> create(Applied applied) {
    Class<?> type = applied.type;
    if (takesArguments(type) || !applied.arguments.isEmpty()) {
      return createGeneric(applied);
    } else if (type == String.class) {
      return new StringFormat();
    } else if (type.isEnum()) {
      return new EnumFormat(type);
    } else if (type.isArray()) {
      Class<?> element = requireNonNull(type.getComponentType());
      return element.isPrimitive()
          ? new PrimitiveArrayFormat(requireNonNull(ScalarFormat.of(element)))
          : arrayOf(formatOf(element, List.of()));
    }
    Format<?> scalar = ScalarFormat.of(type);
    Format<?> format = scalar != null ? scalar : ConvertedFormat.optionalPrimitive(type);
    if (format == null) {
      throw unsupported(type);
    }
    return format;
  }

  private static boolean takesArguments(Class<?> type) {
    return type.isRecord() || isSealedInterface(type) || CONTAINERS.contains(type);
  }

  private static boolean isSealedInterface(Class<?> type) {
    return type.isInterface() && type.isSealed();
  }

  private Format<?> createGeneric(Applied applied) {
    Class<?> type = applied.type;
    List<Format<Object>> arguments = applied.arguments;
    Type[] parameters = type.getTypeParameters();
    if (parameters.length != arguments.size()) {
      throw refusal(
          "%s has the type parameters %s, but %d arguments are given; %s"
              .formatted(
                  type.getName(),
                  Arrays.toString(parameters),
                  arguments.size(),
                  path.isEmpty()
                      ? "give Codec.ofGeneric a codec for each parameter"
                      : "declare the component with its type arguments"));
    }
    Map<Type, Format<Object>> variables = new HashMap<>();
    for (int i = 0; i < parameters.length; i++) {
      variables.put(parameters[i], arguments.get(i));
    }
    if (type == List.class) {
      return new ListFormat<>(arguments.getFirst());
    } else if (type == Set.class) {
      return new SetFormat<>(arguments.getFirst());
    } else if (type == Map.class) {
      return new MapFormat<>(arguments.getFirst(), arguments.getLast());
    } else if (type == Optional.class) {
      return new OptionalFormat<>(arguments.getFirst());
    } else if (type.isRecord()) {
      return recordOf(applied, variables);
    } else if (isSealedInterface(type)) {
      return sealedOf(type, variables);
    }
    throw unsupported(type);
  }

  private Format<Object> arrayOf(Format<Object> element) {
    if (element.type() == Object.class) {
      throw refusal(
          "an array of a type parameter cannot be made from a hand-written codec; use a List");
    }
    return remember(
        new Applied(Object[].class, List.of(element)), ConvertedFormat.arrayOf(element));
  }

  private RecordFormat recordOf(Applied applied, Map<Type, Format<Object>> variables) {
    Class<?> type = applied.type;
    if (path.stream().filter(outer -> outer.getDeclaringRecord() == type).count()
        >= MOST_FORMS_WITHIN_ITSELF) {
      throw refusal(
          "%s contains itself with ever new type arguments, more than %d deep"
              .formatted(type.getName(), MOST_FORMS_WITHIN_ITSELF));
    }
    RecordComponent[] declared = requireNonNull(type.getRecordComponents());
    return new RecordFormat(
        accessible(canonicalConstructor(type, declared), type),
        unfinished -> {
          made.put(applied, unfinished);
          List<Component> components = new ArrayList<>();
          for (RecordComponent component : declared) {
            path.push(component);
            Format<Object> format = resolve(component.getGenericType(), variables);
            components.add(new Component(accessible(component.getAccessor(), type), format));
            path.pop();
          }
          return components;
        });
  }

  private Constructor<?> canonicalConstructor(Class<?> type, RecordComponent[] components) {
    try {
      return type.getDeclaredConstructor(
          Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          call + ": " + type.getName() + " has no canonical constructor", e);
    }
  }

  private <M extends AccessibleObject> M accessible(M member, Class<?> type) {
    if (!member.trySetAccessible()) {
      throw refusal(
          "%s is closed to Tutti; add 'opens %s to dev.tutti;' to %s"
              .formatted(type.getName(), type.getPackageName(), type.getModule()));
    }
    return member;
  }

  private SealedFormat sealedOf(Class<?> type, Map<Type, Format<Object>> variables) {
    Map<Class<?>, Format<Object>> variants = new LinkedHashMap<>();
    addVariants(type, variables, variants);
    SealedFormat format = new SealedFormat(type, variants.values());
    if (!format.hasDistinctTags()) {
      throw refusal("the names of two of " + variants.keySet() + " have one checksum; rename one");
    }
    return format;
  }

  private void addVariants(
      Class<?> sealed,
      Map<Type, Format<Object>> variables,
      Map<Class<?>, Format<Object>> variants) {
    for (Class<?> variant : requireNonNull(sealed.getPermittedSubclasses())) {
      Map<Type, Format<Object>> inherited = inheritedVariables(variant, sealed, variables);
      if (given.containsKey(variant)) {
        variants.put(variant, formatOf(variant, List.of()));
      } else if (isSealedInterface(variant)) {
        addVariants(variant, inherited, variants);
      } else {
        List<Format<Object>> arguments = new ArrayList<>();
        for (Type parameter : variant.getTypeParameters()) {
          arguments.add(resolve(parameter, inherited));
        }
        variants.put(variant, formatOf(variant, arguments));
      }
    }
  }

  /** For {@code Ok<V> implements Result<V>}, binds {@code V} as {@code Result} binds its own. */
  private static Map<Type, Format<Object>> inheritedVariables(
      Class<?> variant, Class<?> sealed, Map<Type, Format<Object>> variables) {
    Map<Type, Format<Object>> inherited = new HashMap<>();
    for (Type parent : variant.getGenericInterfaces()) {
      if (parent instanceof ParameterizedType generic && generic.getRawType().equals(sealed)) {
        Type[] arguments = generic.getActualTypeArguments();
        for (int i = 0; i < arguments.length; i++) {
          Format<Object> format = variables.get(sealed.getTypeParameters()[i]);
          if (format != null) {
            inherited.put(arguments[i], format);
          }
        }
      }
    }
    return inherited;
  }

  private IllegalArgumentException unsupported(Class<?> type) {
    return refusal(
        type.getName()
            + " has no ready codec; use a primitive, String, enum, array, List, Set, Map, Optional,"
            + " record or sealed interface, or give Codec.of(type, codecs) a codec for it");
  }

  private IllegalArgumentException refusal(String problem) {
    RecordComponent at = path.peek();
    String place =
        at == null
            ? ""
            : "in " + at.getDeclaringRecord().getSimpleName() + "." + at.getName() + ", ";
    return new IllegalArgumentException(call + ": " + place + problem);
  }

  @SuppressWarnings("unchecked") // Reflection hands over the values as objects.
  private static Format<Object> untyped(Format<?> format) {
    return (Format<Object>) format;
  }
}
