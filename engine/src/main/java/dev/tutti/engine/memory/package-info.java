/** Copies, reductions and scratch memory, in any memory space. */
package dev.tutti.engine.memory;
