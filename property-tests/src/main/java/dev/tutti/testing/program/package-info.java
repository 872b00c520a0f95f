/** Generated programs that check themselves against the model. */
@org.jspecify.annotations.NullMarked
package dev.tutti.testing.program;
