/** What a transport implements, and what the engine shows to transports and observers. */
package dev.tutti.engine.spi;
