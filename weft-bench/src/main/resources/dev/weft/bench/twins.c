/* The benchmarks of package dev.weft.bench.rank, in C: the same arguments, loops and checks. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum kind { LATENCY, STREAM, ALLREDUCE, BARRIER, KINDS };
static const char *const KIND_NAMES[KINDS] = {"latency", "stream", "allreduce", "barrier"};
enum { LARGE_BYTES = 64 * 1024, MAX_WINDOW = 64, MAX_BATCHES = 1 << 20 };

struct benchmark {
  enum kind kind;
  int bytes, window;
  unsigned char *sent, *received;
};

static int rank, size;

static void fail(const char *why) {
  fprintf(stderr, "twins: %s\n", why);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static unsigned char pattern(int index, int seed, int sender) {
  return (unsigned char)(index + (index >> 8) + (index >> 16) + 7 * seed + 101 * sender);
}

static void prepare(const struct benchmark *b, int seed) {
  if (b->kind == ALLREDUCE) {
    for (int i = 0; i < b->bytes / 8; i++) ((double *)b->sent)[i] = i + seed + rank;
  } else if (b->kind == LATENCY || (b->kind == STREAM && rank == 0)) {
    for (int i = 0; i < b->bytes * b->window; i++) b->sent[i] = pattern(i, seed, rank);
  }
}

static void verify(const struct benchmark *b, int seed) {
  if (b->kind == ALLREDUCE) {
    for (int i = 0; i < b->bytes / 8; i++) {
      double sum = (double)size * (i + seed) + size * (size - 1) / 2;
      if (((double *)b->received)[i] != sum) fail("a sum is wrong");
    }
  } else if (b->kind == LATENCY || (b->kind == STREAM && rank == 1)) {
    for (int i = 0; i < b->bytes * b->window; i++) {
      if (b->received[i] != pattern(i, seed, 1 - rank)) fail("a byte is wrong");
    }
  }
}

static void ping_pong(const struct benchmark *b) {
  if (rank == 0) MPI_Send(b->sent, b->bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
  MPI_Recv(b->received, b->bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 1) MPI_Send(b->sent, b->bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
}

static void stream(const struct benchmark *b) {
  MPI_Request requests[MAX_WINDOW];
  for (int i = 0; i < b->window; i++) {
    if (rank == 0) {
      MPI_Isend(b->sent + i * b->bytes, b->bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD, &requests[i]);
    } else {
      MPI_Irecv(b->received + i * b->bytes, b->bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &requests[i]);
    }
  }
  MPI_Waitall(b->window, requests, MPI_STATUSES_IGNORE);
  if (rank == 0) {
    MPI_Recv(NULL, 0, MPI_BYTE, 1, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else {
    MPI_Send(NULL, 0, MPI_BYTE, 0, 1, MPI_COMM_WORLD);
  }
}

/* Runs a batch, and returns how many operations it counts as. */
static int run(const struct benchmark *b, int repeats) {
  for (int i = 0; i < repeats; i++) {
    if (b->kind == LATENCY) {
      ping_pong(b);
    } else if (b->kind == STREAM) {
      stream(b);
    } else if (b->kind == ALLREDUCE) {
      MPI_Allreduce(b->sent, b->received, b->bytes / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    } else {
      MPI_Barrier(MPI_COMM_WORLD);
    }
  }
  return repeats * (b->kind == LATENCY ? 2 : b->window);
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_nanos(const struct benchmark *b, int batch, double seconds) {
  static double nanos[MAX_BATCHES];
  double end = MPI_Wtime() + seconds;
  int batches = 0;
  for (int again = 1; again;) {
    int seed = batches + 1;
    prepare(b, seed);
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    int operations = run(b, batch);
    double stop = MPI_Wtime();
    nanos[batches++] = (stop - start) * 1e9 / operations;
    verify(b, seed);
    again = stop < end && batches < MAX_BATCHES;
    MPI_Bcast(&again, 1, MPI_INT, 0, MPI_COMM_WORLD);
  }
  qsort(nanos, batches, sizeof nanos[0], ascending);
  return nanos[batches / 2];
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  FILE *results = rank == 0 ? fopen(argv[1], "w") : NULL;
  if (rank == 0 && results == NULL) fail("cannot write the results");
  for (int i = 4; i < argc; i++) {
    char name[16];
    int batch;
    struct benchmark b = {.kind = LATENCY};
    if (sscanf(argv[i], "%15[a-z]:%d:%*[a-z]:%d", name, &b.bytes, &batch) != 3) fail(argv[i]);
    while (b.kind < KINDS && strcmp(name, KIND_NAMES[b.kind]) != 0) b.kind++;
    if (b.kind == KINDS) fail(argv[i]);
    b.window = b.kind != STREAM ? 1 : b.bytes < LARGE_BYTES ? MAX_WINDOW : 8;
    b.sent = calloc((size_t)b.bytes * b.window + 1, 1);
    b.received = calloc((size_t)b.bytes * b.window + 1, 1);
    if (b.sent == NULL || b.received == NULL) fail("out of memory");
    median_nanos(&b, batch, atof(argv[2]));
    double nanos = median_nanos(&b, batch, atof(argv[3]));
    if (rank == 0) fprintf(results, "%f\n", nanos);
    free(b.sent);
    free(b.received);
  }
  if (rank == 0) fclose(results);
  MPI_Finalize();
  return 0;
}
