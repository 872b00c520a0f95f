/** Measures an installation, and fits the simulator's network to it. */
package dev.tutti.cli.calibrate;
