/** Messages between ranks that do not know who will send to them. */
package dev.tutti.toolkit.sparse;
