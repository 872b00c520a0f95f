/**
 * Copies that several packages share, such as the one that every message's payload goes through.
 */
package dev.tutti.copy;
