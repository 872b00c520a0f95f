/** The API of Open MPI's Java bindings, on Tutti. */
package mpi;
