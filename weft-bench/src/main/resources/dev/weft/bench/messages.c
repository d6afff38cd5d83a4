/* PingPong, Tail, Stream, Threads, Column, AllReduce and Barrier. */
#include <pthread.h>

#include "twins.h"

enum { LARGE_BYTES = 64 * 1024, MAX_WINDOW = 64, THREADS = 4 };

static void two_buffers(struct part *p) {
  p->sent = zeroed(p->bytes);
  p->received = zeroed(p->bytes);
}

static void ping_prepare(struct part *p, int seed) { fill(p->sent, p->bytes, seed, rank); }

static int ping_run(struct part *p, int repeats) {
  for (int i = 0; i < repeats; i++) {
    if (rank == 0) MPI_Send(p->sent, p->bytes, MPI_BYTE, 1, 0, WORLD);
    MPI_Recv(p->received, p->bytes, MPI_BYTE, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(p->sent, p->bytes, MPI_BYTE, 0, 0, WORLD);
  }
  return 2 * repeats;
}

static void ping_verify(struct part *p, int seed) { check(p->received, p->bytes, seed, 1 - rank); }

static double tail_time(struct part *p, int repeats) {
  double *nanos = zeroed(repeats * sizeof(double)), before = now();
  for (int i = 0; i < repeats; i++) {
    ping_run(p, 1);
    double after = now();
    nanos[i] = after - before;
    before = after;
  }
  double half = quantile(nanos, repeats, atof(p->kind->name + 1) / 100) / 2;
  free(nanos);
  return half;
}

static void stream_create(struct part *p) {
  p->count = p->bytes < LARGE_BYTES ? MAX_WINDOW : 8;
  p->sent = zeroed((size_t)p->bytes * p->count);
}

static void stream_prepare(struct part *p, int seed) {
  if (rank == 0) fill(p->sent, p->bytes * p->count, seed + p->tag, 0);
}

static int stream_run(struct part *p, int repeats) {
  MPI_Request requests[MAX_WINDOW];
  for (int repeat = 0; repeat < repeats; repeat++) {
    for (int i = 0; i < p->count; i++) {
      char *message = (char *)p->sent + i * p->bytes;
      if (rank == 0) MPI_Isend(message, p->bytes, MPI_BYTE, 1, p->tag, WORLD, &requests[i]);
      if (rank == 1) MPI_Irecv(message, p->bytes, MPI_BYTE, 0, p->tag, WORLD, &requests[i]);
    }
    MPI_Status *ignored = MPI_STATUSES_IGNORE;
    MPI_Waitall(p->count, requests, ignored);
    if (rank == 0) MPI_Recv(NULL, 0, MPI_BYTE, 1, p->tag + 1, WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(NULL, 0, MPI_BYTE, 0, p->tag + 1, WORLD);
  }
  return repeats * p->count;
}

static void stream_verify(struct part *p, int seed) {
  check(p->sent, p->bytes * p->count, seed + p->tag, 0);
}

/* The threads live on between batches, as those of Java's pool do. */
static struct part streams[THREADS];
static pthread_barrier_t gate;

static void *stream_for_ever(void *stream) {
  for (struct part *p = stream;;) {
    pthread_barrier_wait(&gate);
    stream_run(p, p->repeats);
    pthread_barrier_wait(&gate);
  }
  return NULL;
}

static void threads_create(struct part *p) {
  pthread_barrier_init(&gate, NULL, THREADS + 1);
  for (int i = 0; i < THREADS; i++) {
    pthread_t thread;
    streams[i] = (struct part){.bytes = p->bytes, .tag = 2 * i};
    stream_create(&streams[i]);
    require(pthread_create(&thread, NULL, stream_for_ever, &streams[i]) == 0, "no thread starts");
  }
}

static void threads_prepare(struct part *p, int seed) {
  for (int i = 0; i < THREADS; i++) stream_prepare(&streams[i], seed);
}

static int threads_run(struct part *p, int repeats) {
  for (int i = 0; i < THREADS; i++) streams[i].repeats = repeats;
  pthread_barrier_wait(&gate);
  pthread_barrier_wait(&gate);
  return THREADS * repeats * streams[0].count;
}

static void threads_verify(struct part *p, int seed) {
  for (int i = 0; i < THREADS; i++) stream_verify(&streams[i], seed);
}

static void column_create(struct part *p) {
  p->count = p->bytes / 8;
  p->received = zeroed((size_t)p->bytes * p->count);
  p->sent = (double *)p->received + 1;
  MPI_Type_vector(p->count, 1, p->count, MPI_DOUBLE, &p->type);
  MPI_Type_commit(&p->type);
}

static void column_prepare(struct part *p, int seed) {
  double *second = p->sent;
  for (int row = 0; row < p->count; row++) second[row * p->count] = 2.0 * (row + seed) + 1 - rank;
}

static int column_run(struct part *p, int repeats) {
  for (int i = 0; i < repeats; i++) {
    MPI_Sendrecv(p->sent, 1, p->type, 1 - rank, 0, p->received, 1, p->type, 1 - rank, 0, WORLD,
                 MPI_STATUS_IGNORE);
  }
  return repeats;
}

static void column_verify(struct part *p, int seed) {
  double *first = p->received;
  for (int row = 0; row < p->count; row++) {
    require(first[row * p->count] == 2.0 * (row + seed) + rank, "a row is wrong");
  }
}

static void column_free(struct part *p) { MPI_Type_free(&p->type); }

static void sum_prepare(struct part *p, int seed) {
  for (int i = 0; i < p->bytes / 8; i++) ((double *)p->sent)[i] = i + seed + rank;
}

static int sum_run(struct part *p, int repeats) {
  for (int i = 0; i < repeats; i++) {
    MPI_Allreduce(p->sent, p->received, p->bytes / 8, MPI_DOUBLE, MPI_SUM, WORLD);
  }
  return repeats;
}

static void sum_verify(struct part *p, int seed) {
  for (int i = 0; i < p->bytes / 8; i++) {
    double sum = (double)size * (i + seed) + size * (size - 1) / 2;
    require(((double *)p->received)[i] == sum, "a sum is wrong");
  }
}

static int barrier_run(struct part *p, int repeats) {
  for (int i = 0; i < repeats; i++) MPI_Barrier(WORLD);
  return repeats;
}

const struct kind MESSAGES[] = {
    {"latency", two_buffers, ping_prepare, ping_run, ping_verify},
    {"p99", two_buffers, ping_prepare, NULL, ping_verify, .time = tail_time},
    {"p99.9", two_buffers, ping_prepare, NULL, ping_verify, .time = tail_time},
    {"stream", stream_create, stream_prepare, stream_run, stream_verify},
    {"threads", threads_create, threads_prepare, threads_run, threads_verify},
    {"column", column_create, column_prepare, column_run, column_verify, column_free},
    {"allreduce", two_buffers, sum_prepare, sum_run, sum_verify},
    {"barrier", .run = barrier_run},
    /* Code that is compiled ahead of time has nothing to learn from a mixture. */
    {"mixture", .run = barrier_run},
    {NULL}};
