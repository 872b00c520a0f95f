/** Tutti's version. */
package dev.tutti.engine.version;
