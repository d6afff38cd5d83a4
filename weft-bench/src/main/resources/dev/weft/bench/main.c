/* Takes turns, as Main.java does. */
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>

#include "twins.h"

enum { MAX_PARTS = 64, MAX_BATCHES = 1 << 20, PAGE = 4096 };

int rank, size;
static struct part parts[MAX_PARTS];
static int part_count, seed;

void require(int holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "twins: %s\n", otherwise);
  MPI_Abort(WORLD, 1);
}

void *zeroed(size_t bytes) {
  void *memory = aligned_alloc(PAGE, (bytes / PAGE + 1) * PAGE);
  require(memory != NULL, "out of memory");
  return memset(memory, 0, bytes);
}

double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *values, int count, double share) {
  qsort(values, count, sizeof values[0], ascending);
  return values[(int)(share * count)];
}

static unsigned char pattern(int index, int seed, int sender) {
  return (unsigned char)(index + (index >> 8) + (index >> 16) + 7 * seed + 101 * sender);
}

void fill(unsigned char *memory, int bytes, int seed, int sender) {
  for (int i = 0; i < bytes; i++) memory[i] = pattern(i, seed, sender);
}

void check(const unsigned char *memory, int bytes, int seed, int sender) {
  for (int i = 0; i < bytes; i++) require(memory[i] == pattern(i, seed, sender), "a byte is wrong");
}

static struct part *part_for(const char *name, int bytes) {
  for (struct part *p = parts; p < parts + part_count; p++) {
    if (p->bytes == bytes && strcmp(p->kind->name, name) == 0) return p;
  }
  require(part_count < MAX_PARTS, "too many benchmarks");
  struct part *p = &parts[part_count++];
  const struct kind *lists[] = {MESSAGES, WINDOWS, PROGRAMS, FLOORS};
  for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
    for (const struct kind *k = lists[i]; k->name != NULL; k++) {
      if (strcmp(k->name, name) == 0) p->kind = k;
    }
  }
  require(p->kind != NULL, name);
  p->bytes = bytes;
  if (p->kind->create) p->kind->create(p);
  return p;
}

static double time_batch(struct part *p, int repeats) {
  seed++;
  if (p->kind->prepare) p->kind->prepare(p, seed);
  MPI_Barrier(WORLD);
  double nanos, start = now();
  if (p->kind->time) {
    nanos = p->kind->time(p, repeats);
  } else {
    int operations = p->kind->run(p, repeats);
    nanos = (now() - start) / operations;
  }
  if (p->kind->verify) p->kind->verify(p, seed);
  return nanos;
}

static double turn(struct part *p, int batch, int lead, double seconds) {
  static double nanos[MAX_BATCHES];
  if (lead > 0) time_batch(p, lead);
  double end = now() + seconds * 1e9;
  int batches = 0;
  for (int again = 1; again;) {
    nanos[batches++] = time_batch(p, batch);
    again = now() < end && batches < MAX_BATCHES;
    MPI_Bcast(&again, 1, MPI_INT, 0, WORLD);
  }
  return quantile(nanos, batches, 0.5);
}

static void serve(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  int channel = socket(AF_UNIX, SOCK_STREAM, 0);
  require(connect(channel, (struct sockaddr *)&address, sizeof address) == 0, path);
  FILE *orders = fdopen(channel, "r");
  char name[16];
  int bytes, batch, lead;
  double seconds;
  while (fscanf(orders, "%15s %d %*s %d %d %lf", name, &bytes, &batch, &lead, &seconds) == 5) {
    double nanos = turn(part_for(name, bytes), batch, lead, seconds);
    dprintf(channel, rank == 0 ? "%f\n" : "\n", nanos);
  }
}

int main(int argc, char **argv) {
  int provided, level = strcmp(argv[2], "multiple") == 0 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, level, &provided);
  require(provided >= level, "this MPI takes no calls from several threads");
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  serve(argv[1]);
  for (struct part *p = parts; p < parts + part_count; p++) {
    if (p->kind->free) p->kind->free(p);
  }
  MPI_Finalize();
  return 0;
}
