/** The record of one run, and its pictures: a web page, and Chrome trace JSON for Perfetto. */
package dev.tutti.simulator.trace;
