package dev.tutti.index;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * One end of a map on one rank: which items of its span pair with each peer. The i-th item that
 * rank a selects for b at one end pairs with the i-th that b selects for a at the other.
 */
final class Side {
  record Link(int peer, Selection selection) {}

  // Only the peers with items, in rank order. This rank may be among them.
  private final Link[] links;

  private Side(List<Link> links) {
    this.links = links.toArray(new Link[0]);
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
    return links.length;
  }

  Link link(int index) {
    return links[index];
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
    for (Link link : links) {
      counts[link.peer()] = link.selection().count();
    }
    return counts;
  }

  long count() {
    long count = 0;
    for (Link link : links) {
      count += link.selection().count();
    }
    return count;
  }

  /** All items, peer after peer. */
  long[] items() {
    Indices.requireListable(count());
    long[] all = new long[(int) count()];
    int at = 0;
    for (Link link : links) {
      long[] items = link.selection().items();
      System.arraycopy(items, 0, all, at, items.length);
      at += items.length;
    }
    return all;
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
