/** Finds mistakes in the ranks' calls, and decides the answers that depend on timing. */
package dev.tutti.simulator.check;
