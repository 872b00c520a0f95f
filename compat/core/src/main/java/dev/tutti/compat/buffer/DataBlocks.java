package dev.tutti.compat.buffer;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.MpiError;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One block of a buffer for each rank, or for each neighbour. */
public record DataBlocks(List<Data> blocks) {
  /** The blocks that a call receives into, and how they then reach the program. */
  public record Targets(Blocks blocks, Target whole) {}

  /** Equal blocks, one after another, of which the first is given. */
  public static DataBlocks even(Data first, int size) {
    Data[] blocks = new Data[size];
    for (int i = 0; i < size; i++) blocks[i] = first.block(i * first.count(), first.count());
    return new DataBlocks(List.of(blocks));
  }

  /** Blocks of one type, whose displacements are in items from the start of {@code origin}. */
  public static DataBlocks uneven(Data origin, int[] counts, int[] displacements, int size) {
    MpiError.atLeast(size, counts, "counts");
    MpiError.atLeast(size, displacements, "displacements");
    Data[] blocks = new Data[size];
    for (int i = 0; i < size; i++) blocks[i] = origin.block(displacements[i], counts[i]);
    return new DataBlocks(List.of(blocks));
  }

  /** Blocks of one type, one after another from the start of {@code origin}. */
  public static DataBlocks adjacent(Data origin, int[] counts, int size) {
    MpiError.atLeast(size, counts, "counts");
    int[] displacements = new int[size];
    for (int i = 1; i < size; i++) {
      displacements[i] = Math.addExact(displacements[i - 1], counts[i - 1]);
    }
    return uneven(origin, counts, displacements, size);
  }

  public Data get(int index) {
    return blocks.get(index);
  }

  public TypeMap type() {
    return blocks.getFirst().type();
  }

  /** The blocks where they are, if one span can view them, and otherwise a copy. */
  public Blocks toSend() {
    Blocks view = view();
    return view != null ? view : packed(type().element);
  }

  public Targets toReceive() {
    Blocks view = view();
    if (view == null) {
      return staged(type().element);
    }
    blocks.getFirst().buffer().requireWritable();
    return new Targets(view, new Target(view.span(), null));
  }

  /** A copy of the blocks, one after another, as elements of that type. */
  public Blocks packed(ElementType element) {
    Blocks copy = zeros(element);
    for (int i = 0; i < blocks.size(); i++) get(i).packInto(copy.block(i).segment());
    return copy;
  }

  /** New memory that receives the blocks as elements of that type. */
  public Targets staged(ElementType element) {
    blocks.getFirst().buffer().requireWritable();
    Blocks staging = zeros(element);
    Consumer<MemorySegment> unpacker =
        _ -> {
          for (int i = 0; i < blocks.size(); i++) get(i).unpack(staging.block(i).segment());
        };
    return new Targets(staging, new Target(staging.span(), unpacker));
  }

  private Blocks zeros(ElementType element) {
    long[] counts = new long[blocks.size()];
    long total = 0;
    for (int i = 0; i < counts.length; i++) {
      counts[i] = get(i).byteSize() / element.bytes();
      total += counts[i];
    }
    return Blocks.of(Span.zeros(element, total), counts);
  }

  private @Nullable Blocks view() {
    TypeMap type = type();
    if (type.size == 0 || !type.isOneRun(2)) {
      return null;
    }
    long first = Long.MAX_VALUE;
    long end = 0;
    for (Data block : blocks) {
      if (block.count() > 0) {
        long start = block.buffer().origin() + type.first;
        first = Math.min(first, start);
        end = Math.max(end, start + block.byteSize());
      }
    }
    if (end == 0) {
      return null;
    }
    int unit = type.element.bytes();
    long[] counts = new long[blocks.size()];
    long[] offsets = new long[blocks.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = get(i).byteSize() / unit;
      offsets[i] = counts[i] == 0 ? 0 : (get(i).buffer().origin() + type.first - first) / unit;
    }
    UserBuffer all = new UserBuffer(blocks.getFirst().buffer().memory(), 0);
    return Blocks.of(all.span(first, end - first, type.element), counts, offsets);
  }
}
