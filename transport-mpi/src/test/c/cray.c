// Stands in for Cray's MPI, on top of MPICH. Like it, this aborts without the GPU transport library,
// and like libfabric, it takes SIGSEGV as it starts. With -DGTL this is that library instead.
#ifdef GTL
int gtl_is_loaded;
#else
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  if (!dlsym(RTLD_DEFAULT, "gtl_is_loaded")) {
    fputs("GPU support is requested, but the GTL library is not linked\n", stderr);
    _exit(1);
  }
  fputs("stand-in for Cray\n", stderr);
  signal(SIGSEGV, _exit);
  return PMPI_Init_thread(argc, argv, required, provided);
}
#endif
