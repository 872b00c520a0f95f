package dev.tutti.gpu.cuda;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.gpu.staging.View;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * Queues the kernels of {@code kernels.cu}, which are loaded on first use. Counts and widths are in
 * the elements of the views.
 */
public final class Kernels {
  // The words of `struct Arguments`, after its three views.
  private static final int VIEW_WORDS = 2 + View.MOST_LEVELS * View.LEVEL_WORDS;
  private static final int COUNT = 3 * VIEW_WORDS;
  private static final int OP = COUNT + 1;
  private static final int WIDTH = COUNT + 2;
  private static final int INDICES = COUNT + 3;
  private static final int STARTS = COUNT + 4;
  private static final int ORDER = COUNT + 5;

  // The op that follows those of Op.Kind in `enum Op`.
  private static final int COMPLEX_PRODUCT = 12;

  private static final int THREADS_PER_BLOCK = 256;
  private static final int MOST_BLOCKS = 1 << 16;
  private static final int VECTOR_BYTES = 16;

  private final Context context;
  private final CUstream stream;

  Kernels(Context context, CUstream stream) {
    this.context = context;
    this.stream = stream;
  }

  /** Sets {@code to = left op right} for a built-in op. */
  public void reduce(Op op, ElementType type, View left, View right, View to, long count) {
    long[] words = arguments(count, to, left, right);
    words[OP] = codeOf(op, type);
    launch(
        "reduce_" + suffixOf(type), Math.ceilDiv(count, VECTOR_BYTES / to.elementBytes()), words);
  }

  /** Copies floats to halves, or halves to floats. */
  public void convert(ElementType fromType, View from, ElementType toType, View to, long count) {
    String name = toType == ElementType.FLOAT ? "widen_" + fromType : "narrow_" + toType;
    launch(name, count, arguments(count, to, from));
  }

  /** Copies the items that a list of longs on the device names, to adjacent places. */
  public void gather(View from, long indices, long items, int width, View to) {
    moveByIndex("gather_", from, indices, items, width, to);
  }

  /** The reverse of {@link #gather}. */
  public void scatter(View from, long indices, long items, int width, View to) {
    moveByIndex("scatter_", from, indices, items, width, to);
  }

  /**
   * Folds items into distinct targets.
   *
   * @param lists the address of the targets' indices, which the lists {@code starts} and {@code
   *     order} follow
   */
  public void scatterReduce(
      Op op, ElementType type, View from, long lists, long targets, int width, View to) {
    long[] words = arguments(targets, to, from);
    words[OP] = codeOf(op, type);
    words[WIDTH] = width;
    words[INDICES] = lists;
    words[STARTS] = lists + targets * Long.BYTES;
    words[ORDER] = lists + (2 * targets + 1) * Long.BYTES;
    launch("scatterReduce_" + suffixOf(type), targets * width / op.width(), words);
  }

  void copy(View from, View to, long count) {
    launch("copy_" + to.elementBytes(), count, arguments(count, to, from));
  }

  private void moveByIndex(String kernel, View from, long indices, long items, int width, View to) {
    long[] words = arguments(items * width, to, from);
    words[WIDTH] = width;
    words[INDICES] = indices;
    launch(kernel + to.elementBytes(), items * width, words);
  }

  private void launch(String name, long threads, long[] words) {
    if (threads == 0) {
      return;
    }
    int blocks = (int) Math.min(MOST_BLOCKS, Math.ceilDiv(threads, THREADS_PER_BLOCK));
    CUfunction function = KernelModule.function(context, name);
    Pointer parameters = Pointer.to(Pointer.to(words));
    context.call(
        name,
        () ->
            JCudaDriver.cuLaunchKernel(
                function, blocks, 1, 1, THREADS_PER_BLOCK, 1, 1, 0, stream, parameters, null));
  }

  private static long[] arguments(long count, View... views) {
    long[] words = new long[ORDER + 1];
    int at = 0;
    for (View view : views) {
      long[] levels = view.levelWords();
      words[at] = view.address();
      words[at + 1] = view.levels().size();
      System.arraycopy(levels, 0, words, at + 2, levels.length);
      at += VIEW_WORDS;
    }
    words[COUNT] = count;
    return words;
  }

  @SuppressWarnings("EnumOrdinal") // A test runs every op against the host.
  private static int codeOf(Op op, ElementType type) {
    boolean isComplex = type == ElementType.COMPLEX_FLOAT || type == ElementType.COMPLEX_DOUBLE;
    return isComplex && op.kind() == Op.Kind.PRODUCT ? COMPLEX_PRODUCT : op.kind().ordinal();
  }

  /** The type whose kernels do this one's arithmetic. */
  private static ElementType suffixOf(ElementType type) {
    return switch (type) {
      case BOOLEAN -> ElementType.BYTE;
      case COMPLEX_FLOAT -> ElementType.FLOAT;
      case COMPLEX_DOUBLE -> ElementType.DOUBLE;
      default -> type;
    };
  }
}
