/** The transport itself, the same over every kind of channel. */
package dev.tutti.sharedmemory.protocol;
