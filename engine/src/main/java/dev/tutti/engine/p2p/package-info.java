/** Sends, receives and probes. */
package dev.tutti.engine.p2p;
