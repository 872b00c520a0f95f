/** Puts the layers together, and opens and closes communicators. */
package dev.tutti.engine.session;
