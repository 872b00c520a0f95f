/** The transport of a process that no launcher started. */
package dev.tutti.engine.solo;
