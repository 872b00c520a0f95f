package dev.tutti.engine.front;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Collectives;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Reductions;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import org.jspecify.annotations.Nullable;

/** Describes each collective on a single value as one on a span of one element. */
interface ScalarMethods extends Collectives, Reductions, CallSink {
  /** A reused span of one element, for a call that has begun. */
  Span cell(ElementType type);

  @Override
  default int broadcast(int value, int root) {
    return onInt(CallType.BROADCAST, value, null, root);
  }

  @Override
  default long broadcast(long value, int root) {
    return onLong(CallType.BROADCAST, value, null, root);
  }

  @Override
  default float broadcast(float value, int root) {
    return onFloat(CallType.BROADCAST, value, null, root);
  }

  @Override
  default double broadcast(double value, int root) {
    return onDouble(CallType.BROADCAST, value, null, root);
  }

  @Override
  default int allreduce(int value, Op op) {
    return onInt(CallType.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  default long allreduce(long value, Op op) {
    return onLong(CallType.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  default float allreduce(float value, Op op) {
    return onFloat(CallType.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  default double allreduce(double value, Op op) {
    return onDouble(CallType.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  default int scan(int value, Op op) {
    return onInt(CallType.SCAN, value, op, NO_RANK);
  }

  @Override
  default long scan(long value, Op op) {
    return onLong(CallType.SCAN, value, op, NO_RANK);
  }

  @Override
  default float scan(float value, Op op) {
    return onFloat(CallType.SCAN, value, op, NO_RANK);
  }

  @Override
  default double scan(double value, Op op) {
    return onDouble(CallType.SCAN, value, op, NO_RANK);
  }

  @Override
  default int exclusiveScan(int value, Op op) {
    return onInt(CallType.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  @Override
  default long exclusiveScan(long value, Op op) {
    return onLong(CallType.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  @Override
  default float exclusiveScan(float value, Op op) {
    return onFloat(CallType.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  @Override
  default double exclusiveScan(double value, Op op) {
    return onDouble(CallType.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  private int onInt(CallType type, int value, @Nullable Op op, int root) {
    Invocation call = begin(type, false);
    try {
      Span cell = cell(ElementType.INT);
      cell.setInt(0, value);
      backend().collective(call.collective(cell, cell, op, root));
      return cell.getInt(0);
    } finally {
      end(call);
    }
  }

  private long onLong(CallType type, long value, @Nullable Op op, int root) {
    Invocation call = begin(type, false);
    try {
      Span cell = cell(ElementType.LONG);
      cell.setLong(0, value);
      backend().collective(call.collective(cell, cell, op, root));
      return cell.getLong(0);
    } finally {
      end(call);
    }
  }

  private float onFloat(CallType type, float value, @Nullable Op op, int root) {
    Invocation call = begin(type, false);
    try {
      Span cell = cell(ElementType.FLOAT);
      cell.setFloat(0, value);
      backend().collective(call.collective(cell, cell, op, root));
      return cell.getFloat(0);
    } finally {
      end(call);
    }
  }

  private double onDouble(CallType type, double value, @Nullable Op op, int root) {
    Invocation call = begin(type, false);
    try {
      Span cell = cell(ElementType.DOUBLE);
      cell.setDouble(0, value);
      backend().collective(call.collective(cell, cell, op, root));
      return cell.getDouble(0);
    } finally {
      end(call);
    }
  }
}
