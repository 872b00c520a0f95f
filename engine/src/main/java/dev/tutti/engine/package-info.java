/** Turns a {@link dev.tutti.engine.spi.Transport} into communicators. */
package dev.tutti.engine;
