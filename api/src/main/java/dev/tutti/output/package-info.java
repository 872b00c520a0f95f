/** Merges what the ranks print, for the launcher and the simulator. */
package dev.tutti.output;
