package dev.tutti.engine.matching;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * First-in, first-out queues, found by context, source and tag. Adding, finding and removing take
 * constant time, and allocate nothing once the table has reached its working size.
 *
 * @param <T> what the queues hold
 */
public final class QueueTable<T> {
  private static final int MOST_SPARE_QUEUES = 1024;

  /** An item's place in at most one queue at a time. */
  public static final class Entry<T> {
    private final T item;
    private @Nullable Queue<T> queue;
    private @Nullable Entry<T> previous;
    private @Nullable Entry<T> next;

    /** A place for the item, in no queue yet. */
    public Entry(T item) {
      this.item = item;
    }

    /** Whether it is in a queue. */
    public boolean isQueued() {
      return queue != null;
    }
  }

  private static final class Queue<T> {
    long context;
    int source;
    long tag;
    int hash;
    @Nullable Entry<T> head;
    @Nullable Entry<T> tail;
    @Nullable Queue<T> nextInBucket;
  }

  private @Nullable Queue<T>[] buckets = newBuckets(8);
  private int queues;
  private @Nullable Queue<T> spare;
  private int spares;

  /** The oldest item with this key, if any. */
  public @Nullable T first(long context, int source, long tag) {
    Queue<T> queue = queues == 0 ? null : find(context, source, tag, hash(context, source, tag));
    return queue == null || queue.head == null ? null : queue.head.item;
  }

  /** All items with this key, oldest first. */
  public List<T> all(long context, int source, long tag) {
    Queue<T> queue = find(context, source, tag, hash(context, source, tag));
    List<T> items = new ArrayList<>();
    for (Entry<T> entry = queue == null ? null : queue.head; entry != null; entry = entry.next) {
      items.add(entry.item);
    }
    return items;
  }

  /** Puts an entry last in the queue with this key. */
  public void add(long context, int source, long tag, Entry<T> entry) {
    int hash = hash(context, source, tag);
    Queue<T> queue = find(context, source, tag, hash);
    if (queue == null) {
      queue = open(context, source, tag, hash);
    }
    entry.queue = queue;
    entry.previous = queue.tail;
    if (queue.tail == null) {
      queue.head = entry;
    } else {
      queue.tail.next = entry;
    }
    queue.tail = entry;
  }

  /** Takes an entry out of its queue, if it is in one. */
  public void remove(Entry<T> entry) {
    Queue<T> queue = entry.queue;
    if (queue == null) {
      return;
    }
    if (entry.previous == null) {
      queue.head = entry.next;
    } else {
      entry.previous.next = entry.next;
    }
    if (entry.next == null) {
      queue.tail = entry.previous;
    } else {
      entry.next.previous = entry.previous;
    }
    entry.queue = null;
    entry.previous = null;
    entry.next = null;
    if (queue.head == null) {
      retire(queue);
    }
  }

  private @Nullable Queue<T> find(long context, int source, long tag, int hash) {
    Queue<T> queue = buckets[hash & (buckets.length - 1)];
    while (queue != null
        && (queue.tag != tag || queue.source != source || queue.context != context)) {
      queue = queue.nextInBucket;
    }
    return queue;
  }

  private Queue<T> open(long context, int source, long tag, int hash) {
    if (++queues > buckets.length) {
      grow();
    }
    Queue<T> queue = spare;
    if (queue == null) {
      queue = new Queue<>();
    } else {
      spare = queue.nextInBucket;
      spares--;
    }
    queue.context = context;
    queue.source = source;
    queue.tag = tag;
    queue.hash = hash;
    link(queue);
    return queue;
  }

  private void link(Queue<T> queue) {
    int index = queue.hash & (buckets.length - 1);
    queue.nextInBucket = buckets[index];
    buckets[index] = queue;
  }

  @SuppressWarnings("ReferenceEquality")
  private void retire(Queue<T> queue) {
    int index = queue.hash & (buckets.length - 1);
    Queue<T> before = null;
    for (Queue<T> other = buckets[index];
        other != null && other != queue;
        other = other.nextInBucket) {
      before = other;
    }
    if (before == null) {
      buckets[index] = queue.nextInBucket;
    } else {
      before.nextInBucket = queue.nextInBucket;
    }
    queues--;
    if (spares < MOST_SPARE_QUEUES) {
      queue.nextInBucket = spare;
      spare = queue;
      spares++;
    }
  }

  private void grow() {
    @Nullable Queue<T>[] old = buckets;
    buckets = newBuckets(old.length * 4);
    for (Queue<T> chain : old) {
      for (Queue<T> queue = chain, next; queue != null; queue = next) {
        next = queue.nextInBucket;
        link(queue);
      }
    }
  }

  private static int hash(long context, int source, long tag) {
    long mixed = (context * 0xD6E8FEB86659FD93L + source) * 0xC2B2AE3D27D4EB4FL + tag;
    mixed ^= mixed >>> 32;
    return (int) ((mixed * 0x9E3779B97F4A7C15L) >>> 32);
  }

  @SuppressWarnings("unchecked")
  private static <T> @Nullable Queue<T>[] newBuckets(int length) {
    return (Queue<T>[]) new Queue<?>[length];
  }
}
