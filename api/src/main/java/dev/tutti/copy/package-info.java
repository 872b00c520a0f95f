/** The copy that every message's payload goes through. */
package dev.tutti.copy;
