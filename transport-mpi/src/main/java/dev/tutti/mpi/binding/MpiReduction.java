package dev.tutti.mpi.binding;

import dev.tutti.ElementType;
import dev.tutti.Op;

/** The reductions for which MPI's arithmetic is Java's, and their names in MPI. */
public final class MpiReduction {
  private MpiReduction() {}

  /**
   * Whether MPI combines two elements as Java does. It saturates shorts, compares bytes without
   * their sign, and lets the order of the operands decide a MIN or MAX with NaN or -0.0.
   */
  public static boolean isJavas(ElementType type, Op.Kind op) {
    boolean integer = type == ElementType.INT || type == ElementType.LONG;
    return switch (op) {
      case SUM, PRODUCT -> integer || type == ElementType.FLOAT || type == ElementType.DOUBLE;
      case MIN, MAX, BIT_AND, BIT_OR, BIT_XOR -> integer;
      default -> false;
    };
  }

  /** The op's name without {@code MPI_}. */
  static String nameOf(Op.Kind op) {
    return switch (op) {
      case SUM, MIN, MAX -> op.name();
      case PRODUCT -> "PROD";
      case BIT_AND -> "BAND";
      case BIT_OR -> "BOR";
      case BIT_XOR -> "BXOR";
      default -> throw new IllegalArgumentException("MPI is never given the op " + op);
    };
  }
}
