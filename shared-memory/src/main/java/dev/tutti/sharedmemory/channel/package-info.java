/** The one-way frame channel, which is all that differs between the two transports. */
package dev.tutti.sharedmemory.channel;
