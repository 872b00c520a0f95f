/** Finds out which ranks share memory, and sets up rings and a heap among them with no launcher. */
package dev.tutti.mpi.host;
