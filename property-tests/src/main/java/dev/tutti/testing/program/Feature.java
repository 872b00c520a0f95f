package dev.tutti.testing.program;

/** A nasty case that occurs in a program, so that coverage can be checked. */
public enum Feature {
  ZERO_LENGTH,
  /** One rank has nothing while another has something. */
  EMPTY_RANK,
  /** In an alltoallv, one block has more than twice the mean length. */
  SKEWED_COUNTS,
  GAPS_BETWEEN_BLOCKS,
  UNORDERED_OFFSETS,
  /** An integer sum wraps. */
  OVERFLOW,
  NAN_IN_A_REDUCTION,
  NEGATIVE_ZERO_IN_A_REDUCTION,
  SPAN_KINDS_DIFFER_BETWEEN_RANKS,
  SHORT_MESSAGE,
  MESSAGE_TO_SELF,
  /** Two messages have the same source, destination and tag. */
  ORDER_MATTERS,
  /** A step starts while an earlier one is pending. */
  OVERLAP,
  SPLIT_COMMUNICATOR,
  CHUNKS_OF_ONE_ITEM,
  /** A length is within one item of a size at which the engine or a transport changes method. */
  NEAR_A_THRESHOLD,
  PERIODIC_AXIS_OF_ONE,
  PERIODIC_AXIS_OF_TWO,
  REPEATED_INDEX
}
