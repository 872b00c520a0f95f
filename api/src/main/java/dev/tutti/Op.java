package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.kernel.Arithmetic;
import dev.tutti.kernel.UserKernel;
import dev.tutti.spi.Unstable;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a reduction combines two items. An item is {@link #width()} elements, usually one.
 *
 * <p>Arithmetic is Java's: integers wrap, bytes are signed, and {@link #MIN} and {@link #MAX} agree
 * with {@link Math#min} and {@link Math#max}. Reductions fold over one fixed tree with lower ranks
 * on the left, so an op need not be commutative, and results are reproducible even if it is not
 * associative.
 *
 * {@snippet :
 * Op hypot = Op.ofDoubles("hypot", StrictMath::hypot);
 * double length = comm.allreduce(1.0, hypot);
 * }
 */
public final class Op {
  /** Addition of numbers, which booleans and chars are not. */
  public static final Op SUM = new Op(Kind.SUM);

  /** Multiplication of numbers. That of complex ones is {@code (ac - bd) + (ad + bc)i}. */
  public static final Op PRODUCT = new Op(Kind.PRODUCT);

  /** The smaller of two real numbers or chars. */
  public static final Op MIN = new Op(Kind.MIN);

  /** The larger of two real numbers or chars. */
  public static final Op MAX = new Op(Kind.MAX);

  /** Bitwise and of integers. */
  public static final Op BIT_AND = new Op(Kind.BIT_AND);

  /** Bitwise or of integers. */
  public static final Op BIT_OR = new Op(Kind.BIT_OR);

  /** Bitwise exclusive or of integers. */
  public static final Op BIT_XOR = new Op(Kind.BIT_XOR);

  /** 1 or true if neither integer or boolean is zero or false, otherwise 0 or false. */
  public static final Op LOGICAL_AND = new Op(Kind.LOGICAL_AND);

  /** 1 or true if either integer or boolean is not zero or false, otherwise 0 or false. */
  public static final Op LOGICAL_OR = new Op(Kind.LOGICAL_OR);

  /** 1 or true if exactly one integer or boolean is not zero or false, otherwise 0 or false. */
  public static final Op LOGICAL_XOR = new Op(Kind.LOGICAL_XOR);

  /** Of two (value, location) pairs, the one with the smaller value, or else the lower location. */
  public static final Op MIN_LOC = new Op(Kind.MIN_LOC);

  /** Of two (value, location) pairs, the one with the larger value, or else the lower location. */
  public static final Op MAX_LOC = new Op(Kind.MAX_LOC);

  /** Which built-in op this is, for providers that compute it elsewhere. */
  @Unstable
  public enum Kind {
    SUM,
    PRODUCT,
    MIN,
    MAX,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_XOR,
    MIN_LOC,
    MAX_LOC,
    USER
  }

  /** Combines two floats. */
  @FunctionalInterface
  public interface FloatBinaryOperator {
    /** Returns {@code left op right}. */
    float applyAsFloat(float left, float right);
  }

  /** Combines two items of several elements each. */
  @FunctionalInterface
  public interface Combiner {
    /**
     * Writes {@code left op right} to {@code result}, which starts as a copy of {@code left}. Each
     * span is one item, and is valid only during the call.
     */
    void combine(Span left, Span right, Span result);
  }

  private final Kind kind;
  private final String name;
  private final int width;
  // One bit for each type that it supports, which is less to compile than an EnumSet.
  private final int types;
  private final Map<ElementType, Span> identities = new EnumMap<>(ElementType.class);

  // UserKernel.of reads this field by its name.
  private final @Nullable UserKernel userKernel;

  private Op(Kind kind) {
    this.kind = kind;
    this.name = kind.name();
    this.width = kind == Kind.MIN_LOC || kind == Kind.MAX_LOC ? 2 : 1;
    this.userKernel = null;
    int supported = 0;
    for (ElementType type : ElementType.values()) {
      if (Arithmetic.supports(kind, type)) {
        long[] bits = Arithmetic.identity(kind, type);
        Span item = Span.zeros(type, width);
        Span parts = item.parts();
        for (int i = 0; i < width; i++) parts.setBits(parts.type(), i, bits[i]);
        supported |= bitOf(type);
        identities.put(type, readOnlyCopy(item));
      }
    }
    this.types = supported;
  }

  private Op(String name, ElementType type, int width, UserKernel kernel, @Nullable Span identity) {
    this.kind = Kind.USER;
    this.name = requireNonNull(name, "Op: the name is null");
    this.width = width;
    this.userKernel = kernel;
    this.types = bitOf(type);
    if (identity != null) {
      identities.put(type, readOnlyCopy(identity));
    }
  }

  /** An op on ints. Ranks recognise an op by its name, and errors show it. */
  public static Op ofInts(String name, IntBinaryOperator function) {
    requireNonNull(function, "function");
    return new Op(name, ElementType.INT, 1, UserKernel.ofInts(function), null);
  }

  /** An op on longs. Ranks recognise an op by its name, and errors show it. */
  public static Op ofLongs(String name, LongBinaryOperator function) {
    requireNonNull(function, "function");
    return new Op(name, ElementType.LONG, 1, UserKernel.ofLongs(function), null);
  }

  /** An op on floats. Ranks recognise an op by its name, and errors show it. */
  public static Op ofFloats(String name, FloatBinaryOperator function) {
    requireNonNull(function, "function");
    return new Op(name, ElementType.FLOAT, 1, UserKernel.ofFloats(function), null);
  }

  /** An op on doubles. Ranks recognise an op by its name, and errors show it. */
  public static Op ofDoubles(String name, DoubleBinaryOperator function) {
    requireNonNull(function, "function");
    return new Op(name, ElementType.DOUBLE, 1, UserKernel.ofDoubles(function), null);
  }

  /** An op on items of {@code width} elements, such as intervals or small matrices. */
  public static Op of(String name, ElementType type, int width, Combiner combiner) {
    requireNonNull(combiner, "combiner");
    if (width < 1) {
      throw new IllegalArgumentException("Op.of: width %d of %s is below 1".formatted(width, name));
    }
    requireNonNull(type, "type");
    return new Op(name, type, width, UserKernel.ofItems(width, combiner), null);
  }

  /** This user op with an identity item, which an exclusive scan gives to rank 0. */
  public Op withIdentity(Span item) {
    if (userKernel == null) {
      throw new IllegalStateException("withIdentity: " + name + " has its own identity");
    }
    ElementType type =
        Stream.of(ElementType.values()).filter(this::supports).findFirst().orElseThrow();
    if (item.type() != type || item.length() != width) {
      throw new IllegalArgumentException(
          "withIdentity: an item of %s is %s[%d], not %s".formatted(name, type, width, item));
    }
    return new Op(name, type, width, userKernel, item);
  }

  /** Which built-in op this is, or {@link Kind#USER}. */
  @Unstable
  public Kind kind() {
    return kind;
  }

  /** The number of elements in an item. */
  public int width() {
    return width;
  }

  /** Whether this op can combine elements of the type. */
  public boolean supports(ElementType type) {
    return type != null && (types & bitOf(type)) != 0;
  }

  /**
   * For providers: the type of a reduction's partial results. That is {@code FLOAT} for a sum or
   * product of halves, which is rounded only at the end, and otherwise the type itself.
   */
  @Unstable
  public ElementType partialType(ElementType type) {
    return type.isHalf() && (kind == Kind.SUM || kind == Kind.PRODUCT) ? ElementType.FLOAT : type;
  }

  /** Whether {@link #identity} has an answer for the type. */
  public boolean hasIdentity(ElementType type) {
    return identities.containsKey(type);
  }

  /** The read-only item that stands for a reduction of nothing, such as 0 for {@link #SUM}. */
  public Span identity(ElementType type) {
    Span identity = identities.get(type);
    if (identity == null) {
      throw new IllegalArgumentException(name + " has no identity for " + type + "s");
    }
    return identity;
  }

  /** The op's name. */
  @Override
  public String toString() {
    return name; // Journals store this, so it stays the bare name.
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave this JVM.
  private static int bitOf(ElementType type) {
    return 1 << type.ordinal();
  }

  private static Span readOnlyCopy(Span item) {
    return Span.of(item.copy().segment().asReadOnly(), item.type());
  }
}
