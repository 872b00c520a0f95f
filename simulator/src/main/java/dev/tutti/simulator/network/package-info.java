/** The simulated transport. */
package dev.tutti.simulator.network;
