/** Runs generated programs on a transport, and shrinks the first that fails. */
@org.jspecify.annotations.NullMarked
package dev.tutti.testing.conformance;
