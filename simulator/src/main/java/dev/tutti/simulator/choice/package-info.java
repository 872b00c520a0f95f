/** Every choice that a run makes, and the ways to make them. */
package dev.tutti.simulator.choice;
