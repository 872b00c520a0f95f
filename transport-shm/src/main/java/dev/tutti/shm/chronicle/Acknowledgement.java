package dev.tutti.shm.chronicle;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * The reader's word to the writer, which Chronicle Queue itself has no way to give.
 *
 * <pre>
 * 0 +---------------------+
 *   | files consumed (4)  |  the reader has unmapped and deleted all cycles below this
 * 4 +---------------------+
 * </pre>
 */
final class Acknowledgement {
  private static final VarHandle INT = JAVA_INT.varHandle().withInvokeExactBehavior();

  private final MemorySegment page;

  Acknowledgement(MemorySegment page) {
    this.page = page;
  }

  int filesConsumed() {
    return (int) INT.getAcquire(page, 0L);
  }

  void setFilesConsumed(int files) {
    INT.setRelease(page, 0L, files);
  }
}
