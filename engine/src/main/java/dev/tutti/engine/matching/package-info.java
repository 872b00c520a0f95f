/** The tables that match messages to receives, and flow control. */
package dev.tutti.engine.matching;
