/** The deterministic simulator. Start at {@link dev.tutti.simulator.Simulator}. */
package dev.tutti.simulator;
