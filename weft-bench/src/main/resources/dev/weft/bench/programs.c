/* Jacobi and Sort. */
#include "twins.h"

enum { SWEEPS = 100, SWEEPS_FOR_A_SUM = 20, BITS = 24, DIGITS = 256 };

static int side, width, rows, above, below;
static double *grid, *next, *sines, total;

static void jacobi_create(struct part *p) {
  side = (int)sqrt(p->bytes / 8);
  width = side + 2;
  rows = side / size;
  above = rank == 0 ? MPI_PROC_NULL : rank - 1;
  below = rank == size - 1 ? MPI_PROC_NULL : rank + 1;
  grid = zeroed((rows + 2) * width * sizeof(double));
  next = zeroed((rows + 2) * width * sizeof(double));
  sines = zeroed(width * sizeof(double));
  for (int i = 1; i <= side; i++) sines[i] = sin(M_PI * i / (side + 1));
}

static double *row_of(double *cells, int row) { return cells + row * width; }

static void jacobi_prepare(struct part *p, int seed) {
  for (int row = 1; row <= rows; row++) {
    for (int i = 1; i <= side; i++) row_of(grid, row)[i] = seed * sines[rank * rows + row] * sines[i];
  }
  for (int i = 0; i < width; i++) {
    grid[i] = above == MPI_PROC_NULL ? 0 : NAN;
    row_of(grid, rows + 1)[i] = below == MPI_PROC_NULL ? 0 : NAN;
  }
}

static void exchange(int sent, int to, int halo, int from) {
  MPI_Sendrecv(row_of(grid, sent), width, MPI_DOUBLE, to, 0, row_of(grid, halo), width, MPI_DOUBLE,
               from, 0, WORLD, MPI_STATUS_IGNORE);
}

static void relax(const double *up, const double *row, const double *down, double *result) {
  for (int i = 1; i <= side; i++) result[i] = 0.25 * (up[i] + down[i] + row[i - 1] + row[i + 1]);
}

static double sum(const double *values) {
  double sum = 0;
  for (int i = 0; i < width; i++) sum += values[i];
  return sum;
}

static int jacobi_run(struct part *p, int repeats) {
  for (int sweep = 1; sweep <= SWEEPS; sweep++) {
    exchange(1, above, rows + 1, below);
    exchange(rows, below, 0, above);
    for (int row = 1; row <= rows; row++) {
      relax(row_of(grid, row - 1), row_of(grid, row), row_of(grid, row + 1), row_of(next, row));
    }
    double *old = grid;
    grid = next;
    next = old;
    if (sweep % SWEEPS_FOR_A_SUM == 0) {
      total = 0;
      for (int row = 1; row <= rows; row++) total += sum(row_of(grid, row));
      MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_DOUBLE, MPI_SUM, WORLD);
    }
  }
  return 1;
}

static void jacobi_verify(struct part *p, int seed) {
  double expected = seed * pow(cos(M_PI / (side + 1)), SWEEPS) * sum(sines) * sum(sines);
  require(fabs(total / expected - 1) <= 1e-10, "the grid's sum is wrong");
}

static int *keys, *dealt, *received, *sorted, key_count, sorted_count;

static void sort_create(struct part *p) {
  key_count = p->bytes / 4 / size;
  keys = zeroed(p->bytes / size);
  dealt = zeroed(p->bytes / size);
  received = zeroed(p->bytes);
  sorted = zeroed(p->bytes);
}

static void sort_prepare(struct part *p, int seed) {
  unsigned state = seed * size + rank;
  for (int i = 0; i < key_count; i++) {
    state = state * 1664525 + 1013904223;
    keys[i] = state >> (32 - BITS);
  }
}

static void find_starts(const int *counts, int length, int *starts) {
  starts[0] = 0;
  for (int i = 1; i < length; i++) starts[i] = starts[i - 1] + counts[i - 1];
}

static void deal(int *counts, int ranks, int count) {
  int next[ranks];
  memset(counts, 0, sizeof next);
  for (int i = 0; i < count; i++) counts[keys[i] * ranks >> BITS]++;
  find_starts(counts, ranks, next);
  for (int i = 0; i < count; i++) dealt[next[keys[i] * ranks >> BITS]++] = keys[i];
}

static void sort_by_digit(const int *from, int *to, int count, int shift) {
  int counts[DIGITS] = {0}, next[DIGITS];
  for (int i = 0; i < count; i++) counts[from[i] >> shift & (DIGITS - 1)]++;
  find_starts(counts, DIGITS, next);
  for (int i = 0; i < count; i++) to[next[from[i] >> shift & (DIGITS - 1)]++] = from[i];
}

static int sort_run(struct part *p, int repeats) {
  int send_counts[size], send_starts[size], counts[size], starts[size];
  deal(send_counts, size, key_count);
  MPI_Alltoall(send_counts, 1, MPI_INT, counts, 1, MPI_INT, WORLD);
  find_starts(send_counts, size, send_starts);
  find_starts(counts, size, starts);
  MPI_Alltoallv(dealt, send_counts, send_starts, MPI_INT, received, counts, starts, MPI_INT, WORLD);
  sorted_count = starts[size - 1] + counts[size - 1];
  sort_by_digit(received, sorted, sorted_count, 0);
  sort_by_digit(sorted, received, sorted_count, 8);
  sort_by_digit(received, sorted, sorted_count, 16);
  return 1;
}

static void sort_verify(struct part *p, int seed) {
  long long lost = 0;
  for (int i = 0; i < key_count; i++) lost += keys[i];
  for (int i = 0; i < sorted_count; i++) {
    require(sorted[i] * size >> BITS == rank && (i == 0 || sorted[i - 1] <= sorted[i]),
            "a key is out of place");
    lost -= sorted[i];
  }
  MPI_Allreduce(MPI_IN_PLACE, &lost, 1, MPI_LONG_LONG, MPI_SUM, WORLD);
  require(lost == 0, "the sorted keys are not the keys that were dealt");
}

const struct kind PROGRAMS[] = {
    {"jacobi", jacobi_create, jacobi_prepare, jacobi_run, jacobi_verify},
    {"sort", sort_create, sort_prepare, sort_run, sort_verify},
    {NULL}};
