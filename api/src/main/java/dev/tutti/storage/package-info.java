/** How elements are stored, and loops that move them whatever they mean. It is not exported. */
package dev.tutti.storage;
