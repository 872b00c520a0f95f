package dev.tutti.engine.link;

import org.jspecify.annotations.Nullable;

/** All that the engine needs of a transport. */
public record Connection(
    Membership membership,
    Links links,
    Host host,
    IdleStrategy idleStrategy,
    @Nullable CollectiveOffload offload) {}
