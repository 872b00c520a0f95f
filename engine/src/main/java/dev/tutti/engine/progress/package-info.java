/** Operations, their requests, and the loop that advances them. */
package dev.tutti.engine.progress;
