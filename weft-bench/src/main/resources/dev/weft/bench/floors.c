/* What the hardware needs with no library: a cache line each way, and one copy. */
#include <stdatomic.h>

#include "twins.h"

enum { APART = 256 };

static void line_create(struct part *p) {
  char *base;
  MPI_Aint bytes;
  int unit;
  MPI_Win_allocate_shared(rank == 0 ? 2 * APART : 0, 1, MPI_INFO_NULL, WORLD, &base, &p->window);
  MPI_Win_shared_query(p->window, 0, &bytes, &unit, &base);
  p->sent = base + rank * APART;
  p->received = base + (1 - rank) * APART;
  atomic_store((atomic_int *)p->sent, 0);
}

/* Each waits for the very number that it is to get, so the loop is its own check. */
static int line_run(struct part *p, int repeats) {
  atomic_int *own = p->sent, *other = p->received;
  for (int i = 0; i < repeats; i++) {
    int number = ++p->count;
    if (rank == 0) atomic_store_explicit(own, number, memory_order_release);
    while (atomic_load_explicit(other, memory_order_acquire) != number) continue;
    if (rank == 1) atomic_store_explicit(own, number, memory_order_release);
  }
  return 2 * repeats;
}

static void line_free(struct part *p) { MPI_Win_free(&p->window); }

static void copy_create(struct part *p) {
  p->sent = zeroed(p->bytes);
  p->received = zeroed(p->bytes);
}

static void copy_prepare(struct part *p, int seed) { fill(p->sent, p->bytes, seed, rank); }

static int copy_run(struct part *p, int repeats) {
  for (int i = 0; i < repeats; i++) {
    memcpy(p->received, p->sent, p->bytes);
    atomic_signal_fence(memory_order_seq_cst); /* Or the compiler would copy only once. */
  }
  return repeats;
}

static void copy_verify(struct part *p, int seed) { check(p->received, p->bytes, seed, rank); }

const struct kind FLOORS[] = {
    {"line", line_create, NULL, line_run, NULL, line_free},
    {"memcpy", copy_create, copy_prepare, copy_run, copy_verify},
    {NULL}};
