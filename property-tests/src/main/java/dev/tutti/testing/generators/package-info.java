/**
 * Inputs for jqwik properties of parallel programs: see {@link
 * dev.tutti.testing.generators.Generators}.
 */
@org.jspecify.annotations.NullMarked
package dev.tutti.testing.generators;
