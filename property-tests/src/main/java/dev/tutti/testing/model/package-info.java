/** What Tutti's operations must give, as sequential loops that share no code with the library. */
@org.jspecify.annotations.NullMarked
package dev.tutti.testing.model;
