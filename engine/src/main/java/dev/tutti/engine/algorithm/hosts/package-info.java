/**
 * The algorithms that know which ranks share a host, and cross between hosts as little as they can.
 */
package dev.tutti.engine.algorithm.hosts;
