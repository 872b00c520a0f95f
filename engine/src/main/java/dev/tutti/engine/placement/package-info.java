/** Which ranks share a host, and which subtrees of a reduction therefore lie within one. */
package dev.tutti.engine.placement;
