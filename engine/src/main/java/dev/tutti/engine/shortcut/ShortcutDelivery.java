package dev.tutti.engine.shortcut;

import dev.tutti.Span;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.matching.EmptyPayload;
import dev.tutti.engine.p2p.Receive;
import dev.tutti.spi.Shortcut;

/** A receive that a shortcut fills. To the link, it is then an empty target. */
final class ShortcutDelivery extends EmptyPayload implements Shortcut.Delivery {
  private final Link link;
  private final long transfer;
  private final Receive receive;

  ShortcutDelivery(Link link, long transfer, Receive receive) {
    this.link = link;
    this.transfer = transfer;
    this.receive = receive;
  }

  @Override
  public Span target() {
    return receive.elements();
  }

  @Override
  public boolean isWanted() {
    return !receive.isDone();
  }

  @Override
  public void end(boolean filled) {
    link.fetch(transfer, filled ? this : receive);
  }

  @Override
  public void done() {
    receive.done();
  }
}
