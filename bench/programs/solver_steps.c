/* SolverSteps.java in C. */
#include "timeline.h"

enum { N = 512, BIG = 32768 };
static double out[2 * N], in[2 * N], big[BIG];

int main(int argc, char **argv) {
  join(argc, argv);
  int next = (rank + 1) % size, previous = (rank + size - 1) % size;
  double sum = 0, x;
  start_clock();
  for (int step = 1; step <= steps; step++) {
    MPI_Request requests[4];
    out[0] = step;
    out[N] = -step;
    MPI_Irecv(in, N, MPI_DOUBLE, previous, 0, WORLD, requests);
    MPI_Irecv(in + N, N, MPI_DOUBLE, next, 1, WORLD, requests + 1);
    MPI_Isend(out, N, MPI_DOUBLE, next, 0, WORLD, requests + 2);
    MPI_Isend(out + N, N, MPI_DOUBLE, previous, 1, WORLD, requests + 3);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    MPI_Allreduce(in, &x, 1, MPI_DOUBLE, MPI_SUM, WORLD);
    sum += x;
    MPI_Allreduce(in + N, &x, 1, MPI_DOUBLE, MPI_MAX, WORLD);
    sum += x;
    if (step % 50 == 0) {
      big[step % BIG] = step + rank;
      MPI_Allreduce(MPI_IN_PLACE, big, BIG, MPI_DOUBLE, MPI_MAX, WORLD);
      sum += big[step % BIG];
    }
    passed(step);
  }
  return finish((long long) sum);
}
