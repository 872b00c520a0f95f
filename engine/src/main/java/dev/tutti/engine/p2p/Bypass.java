package dev.tutti.engine.p2p;

/** A layer that can move the payload of an offer past the link. */
public interface Bypass {
  /** A send is about to be offered. */
  void offering(Send send);

  /** An offer has come, before anything is done about it. */
  void offered(int source, long transfer);

  /** Says whether it takes over a receive that has matched an offer. */
  boolean take(int source, long transfer, Receive receive);

  /** Nobody will receive an offer. */
  void forget(int source, long transfer);
}
