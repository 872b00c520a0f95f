/**
 * What the engine needs of a transport: a link to each peer, membership, the host, and a way to
 * wait.
 */
package dev.tutti.engine.link;
