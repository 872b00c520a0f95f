package dev.tutti.engine.progress;

import dev.tutti.Span;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/** The parts of failed calls whose memory the transport or a peer may still reach. */
public final class AbandonedTransfers {

  private final Set<Operation> operations = new LinkedHashSet<>(0);

  public void add(Operation operation) {
    operations.add(operation);
  }

  public void remove(Operation operation) {
    operations.remove(operation);
  }

  public boolean usesAny(Predicate<Span> test) {
    return operations.stream().anyMatch(operation -> operation.usesAny(test));
  }

  boolean isAnyMovingInPlace() {
    return operations.stream().anyMatch(Operation::isMovingInPlace);
  }

  public void clear() {
    operations.clear();
  }
}
