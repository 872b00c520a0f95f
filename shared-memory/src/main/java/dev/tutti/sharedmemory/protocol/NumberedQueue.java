package dev.tutti.sharedmemory.protocol;

import java.util.ArrayDeque;

/** A first-in, first-out queue of items with a number each, which allocates only to grow. */
final class NumberedQueue<T> {
  private final ArrayDeque<T> items = new ArrayDeque<>();
  private long[] numbers = new long[8];
  private int head;
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  void add(T item, long number) {
    if (size == numbers.length) {
      long[] larger = new long[2 * size];
      System.arraycopy(numbers, head, larger, 0, size - head);
      System.arraycopy(numbers, 0, larger, size - head, head);
      numbers = larger;
      head = 0;
    }
    numbers[(head + size) & (numbers.length - 1)] = number;
    items.addLast(item);
    size++;
  }

  T firstItem() {
    return items.getFirst();
  }

  long firstNumber() {
    return numbers[head];
  }

  void removeFirst() {
    items.removeFirst();
    size--;
    head = (head + 1) & (numbers.length - 1);
  }
}
