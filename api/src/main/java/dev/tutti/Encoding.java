package dev.tutti;

import dev.tutti.TuttiException.Kind;
import dev.tutti.codec.FormatException;
import dev.tutti.codec.MessageInput;
import dev.tutti.codec.MessageOutput;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies a codec for one call, and names that call in errors. */
record Encoding<T>(Codec<T> codec, String call, int rank) {
  Encoding {
    Arguments.present(codec, "the codec", call, rank);
  }

  Span encode(T value) {
    MessageOutput out = new MessageOutput();
    try {
      codec.write(Arguments.present(value, "value", call, rank), out);
    } catch (IOException e) {
      throw error("the codec cannot write the value", e);
    }
    return Span.of(out.array()).slice(0, out.length());
  }

  /** Encodes a list that must have one value for each rank. */
  Blocks encodeAll(@Nullable List<? extends T> values, int ranks) {
    List<? extends T> all = Arguments.present(values, "the list of values", call, rank);
    if (all.size() != ranks) {
      throw Arguments.invalid(call, rank, "%d values for %d ranks".formatted(all.size(), ranks));
    }
    List<Span> parts = new ArrayList<>();
    for (T value : all) {
      if (value == null) {
        throw Arguments.invalid(call, rank, "the value for rank " + parts.size() + " is null");
      }
      parts.add(encode(value));
    }
    Blocks blocks =
        Blocks.zeros(ElementType.BYTE, parts.stream().mapToLong(Span::length).toArray());
    for (int destination = 0; destination < ranks; destination++) {
      parts.get(destination).copyTo(blocks.block(destination));
    }
    return blocks;
  }

  T decode(Span data, int source) {
    if (data.type() != ElementType.BYTE) {
      String problem = "rank %d sent %s, not an encoded value".formatted(source, data);
      throw Arguments.error(Kind.TYPE_MISMATCH, call, rank, problem, null);
    }
    MessageInput in = inputOf(data);
    try {
      T value = codec.read(in);
      if (in.available() > 0) {
        throw new IOException(in.available() + " bytes were left unread");
      }
      return value;
    } catch (IOException e) {
      throw error(
          "the codec cannot read the %d bytes from rank %d".formatted(data.length(), source), e);
    }
  }

  List<T> decodeAll(Blocks blocks) {
    return IntStream.range(0, blocks.size())
        .mapToObj(source -> decode(blocks.block(source), source))
        .toList();
  }

  /** Received bytes are nearly always in an array, which is then read in place. */
  private static MessageInput inputOf(Span data) {
    if (data.isOnHost() && data.isContiguous()) {
      MemorySegment segment = data.segment();
      if (segment.heapBase().orElse(null) instanceof byte[] array) {
        return new MessageInput(array, (int) segment.address(), (int) data.length());
      }
    }
    byte[] copy = data.toByteArray();
    return new MessageInput(copy, 0, copy.length);
  }

  private TuttiException error(String problem, IOException cause) {
    FormatException failure = FormatException.of(cause);
    Kind kind =
        switch (failure.reason()) {
          case BAD_VALUE -> Kind.INVALID_ARGUMENT;
          case OTHER_TYPE -> Kind.TYPE_MISMATCH;
          case FAILED -> Kind.RANK_FAILED;
        };
    return Arguments.error(kind, call, rank, problem + ": " + failure.getMessage(), cause);
  }
}
