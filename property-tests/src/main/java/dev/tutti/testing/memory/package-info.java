/** Spans of every kind for tests, with guard values round them. */
@org.jspecify.annotations.NullMarked
package dev.tutti.testing.memory;
