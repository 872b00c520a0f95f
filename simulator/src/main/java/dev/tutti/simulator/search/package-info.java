/** Runs a program under many schedules. */
package dev.tutti.simulator.search;
