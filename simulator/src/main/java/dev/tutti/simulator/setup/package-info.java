/** What a run is configured with. */
package dev.tutti.simulator.setup;
