package dev.tutti.engine;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.engine.spi.CallKind;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The collective calls of a communicator on single values, through reused spans of one element. */
abstract class ScalarCalls extends CollectiveCalls {
  private final Map<ElementType, Span> cells = new EnumMap<>(ElementType.class);

  ScalarCalls(Member member) {
    super(member);
  }

  @Override
  public final int broadcast(int value, int root) {
    return onInt(CallKind.BROADCAST, value, null, root);
  }

  @Override
  public final long broadcast(long value, int root) {
    return onLong(CallKind.BROADCAST, value, null, root);
  }

  @Override
  public final float broadcast(float value, int root) {
    return onFloat(CallKind.BROADCAST, value, null, root);
  }

  @Override
  public final double broadcast(double value, int root) {
    return onDouble(CallKind.BROADCAST, value, null, root);
  }

  @Override
  public final int allreduce(int value, Op op) {
    return onInt(CallKind.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  public final long allreduce(long value, Op op) {
    return onLong(CallKind.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  public final float allreduce(float value, Op op) {
    return onFloat(CallKind.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  public final double allreduce(double value, Op op) {
    return onDouble(CallKind.ALLREDUCE, value, op, NO_RANK);
  }

  @Override
  public final int scan(int value, Op op) {
    return onInt(CallKind.SCAN, value, op, NO_RANK);
  }

  @Override
  public final long scan(long value, Op op) {
    return onLong(CallKind.SCAN, value, op, NO_RANK);
  }

  @Override
  public final float scan(float value, Op op) {
    return onFloat(CallKind.SCAN, value, op, NO_RANK);
  }

  @Override
  public final double scan(double value, Op op) {
    return onDouble(CallKind.SCAN, value, op, NO_RANK);
  }

  @Override
  public final int exclusiveScan(int value, Op op) {
    return onInt(CallKind.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  @Override
  public final long exclusiveScan(long value, Op op) {
    return onLong(CallKind.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  @Override
  public final float exclusiveScan(float value, Op op) {
    return onFloat(CallKind.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  @Override
  public final double exclusiveScan(double value, Op op) {
    return onDouble(CallKind.EXCLUSIVE_SCAN, value, op, NO_RANK);
  }

  private int onInt(CallKind kind, int value, @Nullable Op op, int root) {
    member.enter(kind.toString());
    try {
      Span cell = cell(ElementType.INT);
      cell.setInt(0, value);
      run(kind, cell, cell, op, root);
      return cell.getInt(0);
    } finally {
      member.leave();
    }
  }

  private long onLong(CallKind kind, long value, @Nullable Op op, int root) {
    member.enter(kind.toString());
    try {
      Span cell = cell(ElementType.LONG);
      cell.setLong(0, value);
      run(kind, cell, cell, op, root);
      return cell.getLong(0);
    } finally {
      member.leave();
    }
  }

  private float onFloat(CallKind kind, float value, @Nullable Op op, int root) {
    member.enter(kind.toString());
    try {
      Span cell = cell(ElementType.FLOAT);
      cell.setFloat(0, value);
      run(kind, cell, cell, op, root);
      return cell.getFloat(0);
    } finally {
      member.leave();
    }
  }

  private double onDouble(CallKind kind, double value, @Nullable Op op, int root) {
    member.enter(kind.toString());
    try {
      Span cell = cell(ElementType.DOUBLE);
      cell.setDouble(0, value);
      run(kind, cell, cell, op, root);
      return cell.getDouble(0);
    } finally {
      member.leave();
    }
  }

  private Span cell(ElementType type) {
    return cells.computeIfAbsent(type, each -> Span.zeros(each, 1));
  }
}
