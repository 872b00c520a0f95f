/* MeshSteps.java in C, with a derived type for the strided faces and pack loops for the nodes. */
#include "timeline.h"

enum { N = 64, ROW = N + 2, NODES = 1024, GHOSTS = 128, HALF = GHOSTS / 2 };
static double field[ROW * ROW];
static float nodes[NODES], ghosts[GHOSTS], packed[GHOSTS];
static int indices[GHOSTS], up, down, left, right;
static MPI_Comm grid;
static MPI_Datatype column;

static void exchange_halo(void) {
  MPI_Request requests[8];
  MPI_Irecv(field + 1, N, MPI_DOUBLE, up, 0, grid, requests);
  MPI_Irecv(field + (N + 1) * ROW + 1, N, MPI_DOUBLE, down, 1, grid, requests + 1);
  MPI_Irecv(field + ROW, 1, column, left, 2, grid, requests + 2);
  MPI_Irecv(field + ROW + N + 1, 1, column, right, 3, grid, requests + 3);
  MPI_Isend(field + N * ROW + 1, N, MPI_DOUBLE, down, 0, grid, requests + 4);
  MPI_Isend(field + ROW + 1, N, MPI_DOUBLE, up, 1, grid, requests + 5);
  MPI_Isend(field + ROW + N, 1, column, right, 2, grid, requests + 6);
  MPI_Isend(field + ROW + 1, 1, column, left, 3, grid, requests + 7);
  MPI_Waitall(8, requests, MPI_STATUSES_IGNORE);
}

/* The first half goes to the rank ahead, and the second to the rank behind. */
static void swap_halves(float *out, float *in, int ahead, int behind) {
  MPI_Request requests[4];
  MPI_Irecv(in, HALF, MPI_FLOAT, behind, 0, WORLD, requests);
  MPI_Irecv(in + HALF, HALF, MPI_FLOAT, ahead, 1, WORLD, requests + 1);
  MPI_Isend(out, HALF, MPI_FLOAT, ahead, 0, WORLD, requests + 2);
  MPI_Isend(out + HALF, HALF, MPI_FLOAT, behind, 1, WORLD, requests + 3);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv) {
  join(argc, argv);
  int next = (rank + 1) % size, previous = (rank + size - 1) % size, rows = 1;
  for (int i = 2; i * i <= size; i++) {
    if (size % i == 0) rows = i;
  }
  MPI_Cart_create(WORLD, 2, (int[]) {rows, size / rows}, (int[]) {1, 1}, 0, &grid);
  MPI_Cart_shift(grid, 0, 1, &up, &down);
  MPI_Cart_shift(grid, 1, 1, &left, &right);
  MPI_Type_vector(N, 1, ROW, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  for (int i = 0; i < GHOSTS; i++) indices[i] = i * 37 % NODES;
  long long checksum = 0;
  start_clock();
  for (int step = 1; step <= steps; step++) {
    int k = 1 + step % N;
    field[ROW + k] = field[N * ROW + k] = step % 251 + rank;
    field[k * ROW + 1] = field[k * ROW + N] = step % 241 + rank;
    exchange_halo();
    double flux = field[k] + field[(N + 1) * ROW + k] + field[k * ROW] + field[k * ROW + N + 1];
    for (int i = 0; i < GHOSTS; i++) packed[i] = nodes[indices[i]];
    swap_halves(packed, ghosts, next, previous);
    float residual = ghosts[step % GHOSTS], total;
    ghosts[step % GHOSTS] = flux;
    swap_halves(ghosts, packed, previous, next);
    for (int i = 0; i < GHOSTS; i++) nodes[indices[i]] = packed[i];
    MPI_Allreduce(&residual, &total, 1, MPI_FLOAT, MPI_SUM, WORLD);
    checksum += (long long) flux + (long long) total;
    passed(step);
  }
  return finish(checksum);
}
