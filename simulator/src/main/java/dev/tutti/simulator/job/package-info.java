/** Runs a program's main method as the ranks of a job. */
package dev.tutti.simulator.job;
