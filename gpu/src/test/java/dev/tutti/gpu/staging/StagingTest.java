package dev.tutti.gpu.staging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.spi.Conveyor;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StagingTest {
  private static final int CHUNK = 64;

  private final DelayedCopies device = new DelayedCopies();
  private final PinnedPool pool = new PinnedPool(device, CHUNK);
  private final MemorySegment memory = Arena.ofAuto().allocate(1 << 14, Long.BYTES);
  private final MemorySegment host = MemorySegment.ofArray(new byte[1 << 14]);

  @Property(tries = 400)
  void piecesOfAnySizeAndOrderCarryAnyLayout(
      @ForAll long seed, @ForAll ElementType type, @ForAll boolean inOrder) {
    Random random = new Random(seed);
    scramble(memory, random);
    int block = random.nextInt(1, 7);
    int stride = block + random.nextInt(3);
    int first = random.nextInt(2 * block);
    int length = random.nextInt(100 * block - first) >> random.nextInt(7);
    int outerBlock = random.nextInt(5, 50);
    int outerStride = outerBlock + random.nextInt(2);
    UnaryOperator<Span> view =
        all ->
            all.strided(Math.ceilDiv(100 * stride, outerBlock), outerBlock, outerStride)
                .strided(100, block, stride)
                .slice(first, length);
    Span range = view.apply(Span.of(memory, type));
    long bytes = range.byteSize();
    List<long[]> pieces = new ArrayList<>();
    for (long at = 0, size; at < bytes; at += size) {
      size = Math.min(bytes - at, 8L * random.nextInt(1, 30));
      pieces.add(new long[] {at, size});
    }
    if (!inOrder) {
      Collections.shuffle(pieces, random);
    }

    try (Conveyor reader = conveyor(range)) {
      pieces.forEach(piece -> reader.read(piece[0], host, piece[0], piece[1]));
    }
    assertThat(host.asSlice(0, bytes).mismatch(range.copy().segment())).isEqualTo(-1);

    scramble(host, random);
    Span expected = Span.of(memory, type).copy();
    Span.of(host.asSlice(0, bytes), type).copyTo(view.apply(expected));
    try (Conveyor writer = conveyor(range)) {
      pieces.forEach(piece -> writer.write(piece[0], host, piece[0], piece[1]));
    }
    assertThat(memory.mismatch(expected.segment())).isEqualTo(-1);
    assertThat(device.done).as("nothing is left under way").isEqualTo(device.queued());
    assertThat(device.pinnedEver).isLessThanOrEqualTo(2);
  }

  @Example
  void theNextChunkIsUnderWayWhileOneIsRead() {
    try (Conveyor reader = conveyor(chunks(4))) {
      for (int at = 0; at < 4 * CHUNK; at += 16) {
        reader.read(at, host, at, 16);
        assertThat(device.done).isEqualTo(at / CHUNK + 1);
        assertThat(device.queued()).isEqualTo(Math.min(4, at / CHUNK + 2));
      }
    }
  }

  @Example
  void theLastChunkIsUnderWayWhileOneIsWritten() {
    try (Conveyor writer = conveyor(chunks(4))) {
      for (int at = 0; at < 4 * CHUNK; at += 16) {
        writer.write(at, host, at, 16);
        assertThat(device.queued()).isEqualTo((at + 16) / CHUNK);
        assertThat(device.done).isEqualTo(Math.max(0, at / CHUNK - 1));
      }
    }
  }

  @Example
  void pinnedMemoryIsBoundedReusedAndFreed() {
    List<Conveyor> open = new ArrayList<>();
    while (pool.hasRoom() && open.size() < 100) {
      open.add(conveyor(chunks(4)));
      open.getLast().read(0, host, 0, 8);
    }
    assertThat(open).hasSize(8);
    open.forEach(Conveyor::close);
    assertThat(pool.hasRoom()).isTrue();
    conveyor(chunks(4)).read(0, host, 0, 8);
    assertThat(device.pinnedEver).isEqualTo(16);
    pool.close();
    assertThat(device.pinned).isEmpty();
  }

  private Span chunks(int count) {
    return Span.of(memory.asSlice(0, (long) count * CHUNK), ElementType.LONG);
  }

  private Conveyor conveyor(Span range) {
    return new StagedConveyor(pool, View.of(range, 0, range.length()), range.byteSize());
  }

  private static void scramble(MemorySegment segment, Random random) {
    byte[] bytes = new byte[(int) segment.byteSize()];
    random.nextBytes(bytes);
    segment.copyFrom(MemorySegment.ofArray(bytes));
  }
}
