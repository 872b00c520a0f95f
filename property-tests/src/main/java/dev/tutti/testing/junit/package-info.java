/** Runs a JUnit 5 test method on several ranks: see {@link dev.tutti.testing.junit.TuttiTest}. */
@org.jspecify.annotations.NullMarked
package dev.tutti.testing.junit;
