package dev.tutti;

import org.jspecify.annotations.Nullable;

/** What a rank must learn from the root before it can allocate for the root's data. */
record TypeAndLength(ElementType type, long length) {
  static final TypeAndLength NONE = new TypeAndLength(ElementType.BYTE, 0);

  static TypeAndLength of(Span span) {
    return new TypeAndLength(span.type(), span.length());
  }

  /** The shape of this rank's block of the root's. */
  static TypeAndLength scatter(Collectives ranks, @Nullable Blocks blocks, int root) {
    Span all = null;
    if (blocks != null) {
      all = Span.zeros(ElementType.LONG, 2L * blocks.size());
      for (int rank = 0; rank < blocks.size(); rank++) {
        of(blocks.block(rank)).words().copyTo(all.slice(2L * rank, 2));
      }
    }
    Span mine = NONE.words();
    ranks.scatter(all, mine, root);
    return fromWords(mine);
  }

  /** The root's shape. */
  TypeAndLength broadcast(Collectives ranks, int root) {
    Span words = words();
    ranks.broadcast(words, root);
    return fromWords(words);
  }

  Span zeros() {
    return Span.zeros(type, length);
  }

  @SuppressWarnings("EnumOrdinal") // ElementType only grows at its end.
  private Span words() {
    return Span.of(new long[] {type.ordinal(), length});
  }

  @SuppressWarnings("EnumOrdinal")
  private static TypeAndLength fromWords(Span words) {
    return new TypeAndLength(ElementType.values()[(int) words.getLong(0)], words.getLong(1));
  }
}
