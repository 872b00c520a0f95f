/** What happened in a traced run. */
package dev.tutti.simulator.log;
