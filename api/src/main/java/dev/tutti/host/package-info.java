/** The host's memory space: its spans' memory, copies and workspace. It is not exported. */
package dev.tutti.host;
