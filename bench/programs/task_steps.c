/* TaskSteps.java in C. */
#include "timeline.h"

enum { INTS, BYTES, FLOATS, MOST = 512, TASKS = 2 };
static int ints[MOST];
static signed char bytes[MOST];
static float floats[MOST];
static void *const by_tag[] = {ints, bytes, floats};
static MPI_Datatype types[] = {MPI_INT, MPI_BYTE, MPI_FLOAT};

static long long deal(int seed) {
  long long sum = 0, answer;
  for (int task = 0; task < TASKS; task++) {
    for (int worker = 1; worker < size; worker++) {
      int tag = (seed + task + worker) % 3, last = (seed * 37 + task * 101 + worker * 13) % MOST;
      if (tag == INTS) ints[last] = seed;
      if (tag == BYTES) bytes[last] = seed % 128;
      if (tag == FLOATS) floats[last] = seed;
      MPI_Send(by_tag[tag], last + 1, types[tag], worker, tag, WORLD);
    }
    for (int worker = 1; worker < size; worker++) {
      MPI_Status status;
      MPI_Recv(&answer, 1, MPI_LONG_LONG, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
      sum += answer * status.MPI_SOURCE + status.MPI_TAG;
    }
  }
  return sum;
}

static long long serve(void) {
  long long elements = 0;
  for (int task = 0; task < TASKS; task++) {
    MPI_Status status;
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
    int tag = status.MPI_TAG, count;
    MPI_Get_count(&status, types[tag], &count);
    MPI_Recv(by_tag[tag], count, types[tag], status.MPI_SOURCE, tag, WORLD, MPI_STATUS_IGNORE);
    long long answer = tag == INTS ? ints[count - 1] : tag == BYTES ? bytes[count - 1] : (int) floats[count - 1];
    MPI_Send(&answer, 1, MPI_LONG_LONG, status.MPI_SOURCE, tag, WORLD);
    elements += count;
  }
  return elements;
}

int main(int argc, char **argv) {
  join(argc, argv);
  long long totals[4] = {0}, checksum = 0;
  start_clock();
  for (int step = 1; step <= steps; step++) {
    int seed = rank == 0 ? step % 1009 : 0;
    MPI_Bcast(&seed, 1, MPI_INT, 0, WORLD);
    totals[0] = rank == 0 ? deal(seed) : serve();
    totals[1] = seed;
    MPI_Request summing;
    MPI_Iallreduce(MPI_IN_PLACE, totals, 4, MPI_LONG_LONG, MPI_SUM, WORLD, &summing);
    int local = seed;
    for (int i = 0; i < 64; i++) local = (local * 31 + i) & 0xffff;
    MPI_Wait(&summing, MPI_STATUS_IGNORE);
    double mine = local + rank, most = 0;
    MPI_Reduce(&mine, &most, 1, MPI_DOUBLE, MPI_MAX, 0, WORLD);
    checksum += totals[0] + totals[1] + (rank == 0 ? (long long) most : 0);
    passed(step);
  }
  return finish(checksum);
}
