package dev.tutti.partition;

/**
 * The outcome of cutting a coordinate's range.
 *
 * @param bounds where each stripe starts, and then where the last ends
 * @param owners the stripe of each position that this rank gave
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
record Cut(double[] bounds, int[] owners) {}
