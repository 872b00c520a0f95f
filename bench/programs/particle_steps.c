/* ParticleSteps.java in C. */
#include "timeline.h"

enum { FIELDS = 6, MOST = 128 };

int main(int argc, char **argv) {
  join(argc, argv);
  double *leaving = calloc(size * MOST * FIELDS, sizeof(double));
  double *arriving = calloc(size * MOST * FIELDS, sizeof(double));
  int send_counts[size], send_offsets[size], receive_counts[size], receive_offsets[size], loads[2 * size];
  long long checksum = 0;
  start_clock();
  for (int step = 1; step <= steps; step++) {
    int sent = 0, received = 0;
    for (int to = 0; to < size; to++) {
      send_counts[to] = FIELDS * ((step % MOST * 37 + rank * 13 + to * 29) % MOST);
      send_offsets[to] = sent;
      sent += send_counts[to];
    }
    for (int i = 0; i < sent; i += FIELDS) leaving[i] = step + i;
    MPI_Alltoall(send_counts, 1, MPI_INT, receive_counts, 1, MPI_INT, WORLD);
    for (int from = 0; from < size; from++) {
      receive_offsets[from] = received;
      received += receive_counts[from];
    }
    MPI_Alltoallv(leaving, send_counts, send_offsets, MPI_DOUBLE,
                  arriving, receive_counts, receive_offsets, MPI_DOUBLE, WORLD);
    for (int i = 0; i < received; i += FIELDS) checksum += (long long) arriving[i];
    long long particles = received / FIELDS, first;
    MPI_Exscan(&particles, &first, 1, MPI_LONG_LONG, MPI_SUM, WORLD);
    if (rank > 0) checksum += first;
    if (step % 10 == 0) {
      MPI_Allgather((int[]) {sent, received}, 2, MPI_INT, loads, 2, MPI_INT, WORLD);
      checksum += loads[step / 10 % (2 * size)];
    }
    passed(step);
  }
  return finish(checksum);
}
