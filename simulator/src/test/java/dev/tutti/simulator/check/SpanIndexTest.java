package dev.tutti.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SpanIndexTest {
  @Property(tries = 200, seed = "11")
  void itFindsAnOverlapJustWhenComparingAllWould(@ForAll long seed) {
    Random random = new Random(seed);
    List<MemorySegment> memories =
        List.of(
            MemorySegment.ofArray(new int[200]),
            MemorySegment.ofArray(new int[200]),
            Arena.ofAuto().allocate(800));
    SpanIndex<Span> index = new SpanIndex<>();
    List<Span> held = new ArrayList<>();
    for (int step = 0; step < 40; step++) {
      MemorySegment memory = memories.get(random.nextInt(memories.size()));
      Span whole = Span.of(random.nextInt(4) == 0 ? memory.asReadOnly() : memory, ElementType.INT);
      int start = random.nextInt(100);
      Span span =
          whole
              .slice(start, 200 - start)
              .strided(random.nextInt(5), 1 + random.nextInt(2), 2 + random.nextInt(20));
      Optional<Span> found = index.overlapping(span);
      assertThat(found.isPresent()).isEqualTo(held.stream().anyMatch(span::overlaps));
      assertThat(found.stream()).allMatch(span::overlaps).isSubsetOf(held);
      index.add(span, span);
      held.add(span);
      if (random.nextInt(3) == 0) {
        Span removed = held.remove(random.nextInt(held.size()));
        index.remove(removed, removed);
      }
    }
  }
}
