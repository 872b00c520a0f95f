/* What the C twins share: starting MPI, and the twin of Timeline.java. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD
static int rank, size, steps, marks, mark_steps[32];
static long long next_mark = 1;
static double start, mark_seconds[32];

static void join(int argc, char **argv) {
  if (argc != 2) fprintf(stderr, "usage: %s STEPS\n", argv[0]), exit(2);
  steps = atoi(argv[1]);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
}

static void start_clock(void) {
  MPI_Barrier(WORLD);
  start = MPI_Wtime();
}

static void passed(int step) {
  if (step == next_mark || step == steps) {
    mark_seconds[marks] = MPI_Wtime() - start;
    mark_steps[marks] = step;
    next_mark = marks++ % 3 == 1 ? next_mark / 2 * 5 : next_mark * 2;
  }
}

static int finish(long long checksum) {
  MPI_Allreduce(MPI_IN_PLACE, &checksum, 1, MPI_LONG_LONG, MPI_SUM, WORLD);
  if (rank == 0) {
    for (int i = 0; i < marks; i++) printf("step %d %.0f\n", mark_steps[i], mark_seconds[i] * 1e9);
    printf("checksum %lld\n", checksum);
  }
  return MPI_Finalize();
}
