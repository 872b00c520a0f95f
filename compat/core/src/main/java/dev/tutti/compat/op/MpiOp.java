package dev.tutti.compat.op;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.spi.Workspace;

/** A reduction's operation, as a dialect holds it. */
public sealed interface MpiOp permits PredefinedOp, UserOp {
  /** Tutti's op for a reduction of so many items. */
  Op forItems(long count, TypeMap type);

  /** Sets {@code inOut} to {@code in op inOut}, on this rank alone. */
  default void reduceLocally(Data in, Data inOut) {
    Op op = forItems(in.count(), in.type());
    Span left = in.packed();
    Span right = inOut.packed();
    try (Workspace workspace = left.memory().space().openWorkspace()) {
      workspace.reduce(op, left, 0, right, 0, left, 0, left.length());
    }
    inOut.unpack(left.segment());
  }
}
