/** Predefined ops and those of programs. */
package dev.tutti.compat.op;
