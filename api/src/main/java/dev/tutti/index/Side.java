package dev.tutti.index;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.LongStream;

/**
 * One end of a map on one rank: which items of its span pair with each peer. The i-th item that
 * rank a selects for b at one end pairs with the i-th that b selects for a at the other.
 */
final class Side {
  record Link(int peer, Selection selection) {}

  // Only the peers with items, in rank order. This rank may be among them.
  private final List<Link> links;

  private Side(List<Link> links) {
    this.links = List.copyOf(links);
  }

  /** Blocks that follow one another in rank order. */
  static Side blocks(long[] counts) {
    Builder builder = new Builder();
    long offset = 0;
    for (int peer = 0; peer < counts.length; peer++) {
      builder.add(peer, offset, counts[peer]);
      offset += counts[peer];
    }
    return builder.build();
  }

  /** Item i pairs with rank {@code peers[i]}. */
  static Side groupedBy(long[] peers) {
    Builder builder = new Builder();
    for (int item = 0, end; item < peers.length; item = end) {
      end = item + 1;
      while (end < peers.length && peers[end] == peers[item]) {
        end++;
      }
      builder.add((int) peers[item], item, end - item);
    }
    return builder.build();
  }

  int size() {
    return links.size();
  }

  Link link(int index) {
    return links.get(index);
  }

  Selection selectionFor(int peer) {
    for (int i = 0; i < size(); i++) {
      if (link(i).peer() == peer) {
        return link(i).selection();
      }
    }
    return Selection.EMPTY;
  }

  long[] counts(int ranks) {
    long[] counts = new long[ranks];
    links.forEach(link -> counts[link.peer()] = link.selection().count());
    return counts;
  }

  long count() {
    return links.stream().mapToLong(link -> link.selection().count()).sum();
  }

  /** All items, peer after peer. */
  LongStream items() {
    return links.stream().flatMapToLong(link -> link.selection().items());
  }

  /** The same peers, with other selections. */
  Side map(BiFunction<Integer, Selection, Selection> change) {
    List<Link> changed = new ArrayList<>();
    for (Link link : links) {
      changed.add(new Link(link.peer(), change.apply(link.peer(), link.selection())));
    }
    return new Side(changed);
  }

  static final class Builder {
    private final SortedMap<Integer, Selection.Builder> byPeer = new TreeMap<>();

    void add(int peer, long first, long count) {
      if (count > 0) {
        byPeer.computeIfAbsent(peer, _ -> new Selection.Builder()).add(first, count);
      }
    }

    Side build() {
      List<Link> links = new ArrayList<>();
      byPeer.forEach((peer, items) -> links.add(new Link(peer, items.build())));
      return new Side(links);
    }
  }
}
