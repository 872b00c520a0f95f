package dev.tutti.engine.matching;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;

import org.jspecify.annotations.Nullable;

/**
 * The receives that no message has matched yet.
 *
 * @param <T> the receives' type
 */
public final class PostedReceives<T> {
  /** A receive's place among the posted ones. */
  public static final class Posting<T> {
    private final T receive;
    private final QueueTable.Entry<Posting<T>> entry = new QueueTable.Entry<>(this);
    private long sequence;
    private boolean wildcard;

    /** A place for a receive that is not posted yet. */
    public Posting(T receive) {
      this.receive = receive;
    }

    /** Whether the receive still waits for a match. */
    public boolean isPosted() {
      return entry.isQueued();
    }
  }

  private final QueueTable<Posting<T>> table = new QueueTable<>();
  private long nextSequence;
  private int wildcards;

  /** Posts a receive, whose source and tag may be wildcards in the users' context. */
  public void add(long context, int source, long tag, Posting<T> posting) {
    posting.sequence = nextSequence++;
    posting.wildcard = Contexts.isUsers(context) && (source == ANY_SOURCE || tag == ANY_TAG);
    if (posting.wildcard) {
      wildcards++;
    }
    table.add(context, source, tag, posting.entry);
  }

  /** Removes and returns the earliest receive that a message matches. */
  public @Nullable T take(long context, int source, long tag) {
    Posting<T> found = find(context, source, tag);
    if (found == null) {
      return null;
    }
    remove(found);
    return found.receive;
  }

  /** The earliest receive that a message matches. */
  public @Nullable T peek(long context, int source, long tag) {
    Posting<T> found = find(context, source, tag);
    return found == null ? null : found.receive;
  }

  private @Nullable Posting<T> find(long context, int source, long tag) {
    Posting<T> found = table.first(context, source, tag);
    if (wildcards > 0 && Contexts.isUsers(context)) {
      found = earlier(found, table.first(context, ANY_SOURCE, tag));
      found = earlier(found, table.first(context, source, ANY_TAG));
      found = earlier(found, table.first(context, ANY_SOURCE, ANY_TAG));
    }
    return found;
  }

  /** Withdraws a receive, and says whether it was still posted. */
  public boolean remove(Posting<T> posting) {
    if (!posting.isPosted()) {
      return false;
    }
    table.remove(posting.entry);
    if (posting.wildcard) {
      wildcards--;
    }
    return true;
  }

  private @Nullable Posting<T> earlier(@Nullable Posting<T> a, @Nullable Posting<T> b) {
    return a == null || (b != null && b.sequence < a.sequence) ? b : a;
  }
}
