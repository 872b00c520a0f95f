/** The API of mpiJava 1.2 as MPJ Express has it, on Tutti. */
package mpi;
