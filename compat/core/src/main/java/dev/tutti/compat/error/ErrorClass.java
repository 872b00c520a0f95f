package dev.tutti.compat.error;

import dev.tutti.TuttiException;

/** The MPI standard's error classes that Tutti can cause, with Open MPI's numbers. */
public enum ErrorClass {
  BUFFER(1),
  COUNT(2),
  TYPE(3),
  TAG(4),
  COMM(5),
  RANK(6),
  REQUEST(7),
  ROOT(8),
  GROUP(9),
  OP(10),
  TOPOLOGY(11),
  DIMS(12),
  ARG(13),
  TRUNCATE(15),
  OTHER(16),
  IN_STATUS(18),
  INFO_KEY(31),
  INFO_NOKEY(32),
  INFO_VALUE(33),
  INFO(34),
  KEYVAL(36),
  UNSUPPORTED_OPERATION(52);

  public final int code;

  ErrorClass(int code) {
    this.code = code;
  }

  /** An error of this class. The handler adds the call and the rank to its text. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public MpiError error(String format, Object... values) {
    return new MpiError(this, format.formatted(values), null);
  }

  /** Which kind of bug the checker reports it as. */
  TuttiException.Kind kind() {
    return switch (this) {
      case TRUNCATE -> TuttiException.Kind.TRUNCATION;
      case REQUEST -> TuttiException.Kind.INVALID_STATE;
      case COMM -> TuttiException.Kind.CLOSED;
      case OTHER, UNSUPPORTED_OPERATION -> TuttiException.Kind.RANK_FAILED;
      default -> TuttiException.Kind.INVALID_ARGUMENT;
    };
  }

  static ErrorClass of(TuttiException.Kind kind) {
    return switch (kind) {
      case INVALID_ARGUMENT -> ARG;
      case CLOSED -> COMM;
      case TRUNCATION -> TRUNCATE;
      case TYPE_MISMATCH -> TYPE;
      default -> OTHER;
    };
  }
}
