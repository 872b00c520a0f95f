/** Puts one run together. */
package dev.tutti.simulator.run;
