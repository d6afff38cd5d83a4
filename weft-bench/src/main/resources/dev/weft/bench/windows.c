/* Put and Accumulate. */
#include "twins.h"

static void expose(struct part *p, int bytes) {
  p->sent = zeroed(p->bytes);
  p->received = zeroed(bytes);
  MPI_Win_create(p->received, bytes, 1, MPI_INFO_NULL, WORLD, &p->window);
  MPI_Win_lock_all(0, p->window);
}

static void window_free(struct part *p) {
  MPI_Win_unlock_all(p->window);
  MPI_Win_free(&p->window);
}

static void put_create(struct part *p) { expose(p, p->bytes); }

static void put_prepare(struct part *p, int seed) { fill(p->sent, p->bytes, seed, 0); }

static int put_run(struct part *p, int repeats) {
  for (int i = 0; rank == 0 && i < repeats; i++) {
    MPI_Put(p->sent, p->bytes, MPI_BYTE, 1, 0, p->bytes, MPI_BYTE, p->window);
    MPI_Win_flush(1, p->window);
  }
  MPI_Barrier(WORLD);
  return repeats;
}

static void put_verify(struct part *p, int seed) {
  MPI_Win_sync(p->window);
  if (rank == 1) check(p->received, p->bytes, seed, 0);
}

static void add_create(struct part *p) {
  p->count = p->bytes / 8;
  MPI_Type_vector(p->count, 1, 2, MPI_DOUBLE, &p->type);
  MPI_Type_commit(&p->type);
  expose(p, 2 * p->bytes);
}

static void add_prepare(struct part *p, int seed) {
  double *terms = p->sent, *sums = p->received;
  for (int i = 0; i < p->count; i++) {
    terms[i] = i + seed;
    sums[2 * i] = 0;
  }
  MPI_Win_sync(p->window);
}

static int add_run(struct part *p, int repeats) {
  for (int i = 0; rank == 0 && i < repeats; i++) {
    MPI_Accumulate(p->sent, p->count, MPI_DOUBLE, 1, 0, 1, p->type, MPI_SUM, p->window);
    MPI_Win_flush(1, p->window);
  }
  MPI_Barrier(WORLD);
  p->repeats = rank == 0 ? 0 : repeats;
  return repeats;
}

static void add_verify(struct part *p, int seed) {
  double *sums = p->received;
  MPI_Win_sync(p->window);
  for (int i = 0; i < p->count; i++) {
    require(sums[2 * i] == (double)p->repeats * (i + seed) && sums[2 * i + 1] == 0, "a sum is wrong");
  }
}

static void add_free(struct part *p) {
  window_free(p);
  MPI_Type_free(&p->type);
}

const struct kind WINDOWS[] = {
    {"put", put_create, put_prepare, put_run, put_verify, window_free},
    {"accumulate", add_create, add_prepare, add_run, add_verify, add_free},
    {NULL}};
