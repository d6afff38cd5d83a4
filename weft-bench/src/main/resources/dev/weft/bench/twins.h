/* The benchmarks of package dev.weft.bench.rank, in C: the same orders, loops and checks. */
#include <math.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

/* One rank's part in a benchmark. */
struct part {
  const struct kind *kind;
  int bytes, count, tag, repeats;
  void *sent, *received, *more;
  MPI_Datatype type;
  MPI_Win window;
};

/* Any function but run or time may be missing. They mean what they do in Benchmark.java. */
struct kind {
  const char *name;
  void (*create)(struct part *);
  void (*prepare)(struct part *, int seed);
  int (*run)(struct part *, int repeats);
  void (*verify)(struct part *, int seed);
  void (*free)(struct part *);
  double (*time)(struct part *, int repeats);
};

/* Each list ends with a kind that has no name. */
extern const struct kind MESSAGES[], WINDOWS[], PROGRAMS[], FLOORS[];
extern int rank, size;

void require(int holds, const char *otherwise);
void *zeroed(size_t bytes);
double now(void);
double quantile(double *values, int count, double share);
void fill(unsigned char *memory, int bytes, int seed, int sender);
void check(const unsigned char *memory, int bytes, int seed, int sender);
