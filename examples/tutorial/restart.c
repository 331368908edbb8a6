/* The random walk over MPI ranks. `restart FIRST LAST` takes the steps between two checkpoints. */
#include <stdio.h>
#include <stdlib.h>
#include <teff/mpi.h>
#include <teff/teff.h>

enum { WALKERS = 10000, SEED = 42, MOST_RANKS = 1024 };

/* A walker's stream has its global index, and its position a local one. */
TEFF_KERNEL void move(teff_index i, teff_pool pool, double *x) {
  teff_philox4x32_10 rng;
  teff_pool_get(pool, i, &rng);
  x[i - pool.begin] += teff_rng_normal_f64(&rng);
  teff_pool_put(pool, i, &rng);
}

TEFF_KERNEL void add_square(teff_index i, teff_exact_f64 *sum, const double *x) { teff_exact_add(sum, x[i] * x[i]); }

static void require(bool condition, const char *what, const char *name) {
  if (condition) return;
  fprintf(stderr, "restart: %s %s\n", what, name);
  exit(1);
}

static int step_from(const char *text) {
  char *end;
  const long step = strtol(text, &end, 10);
  require(end != text && !*end && step >= 0 && step <= 1000000, "a step is from 0 to 1000000, not", text);
  return (int)step;
}

static size_t position_bytes(teff_index begin, teff_index end) { return (size_t)(end - begin) * sizeof(double); }

static void save(int step, int rank, teff_pool pool, const double *x) {
  const size_t streams = teff_pool_bytes(pool), bytes = streams + position_bytes(pool.begin, pool.end);
  char name[64], *buffer = TEFF_NEW(char, (teff_index)bytes, TEFF_HOST);
  teff_pool_save(pool, buffer, streams);
  teff_copy(buffer + streams, x, bytes - streams);

  snprintf(name, sizeof name, "walk-%d.%d", step, rank);
  FILE *file = fopen(name, "wb");
  require(file && fwrite(buffer, bytes, 1, file) == 1 && fclose(file) == 0, "cannot write", name);
  teff_free(buffer);
}

/* The whole of one rank's file, and what its header says. */
static char *read_part(int step, size_t rank, teff_pool_info *info) {
  char name[64], header[TEFF_POOL_HEADER_BYTES];
  snprintf(name, sizeof name, "walk-%d.%zu", step, rank);
  FILE *file = fopen(name, "rb");
  require(file && rank < MOST_RANKS && fread(header, sizeof header, 1, file) == 1, "cannot read", name);
  teff_pool_inspect(info, header, sizeof header);
  const size_t bytes = info->bytes + position_bytes(info->begin, info->end);
  char *buffer = TEFF_NEW(char, (teff_index)bytes, TEFF_HOST);
  require(fseek(file, 0, SEEK_SET) == 0 && fread(buffer, bytes, 1, file) == 1, "cannot read all of", name);
  fclose(file);
  return buffer;
}

static void load(int step, teff_range1 mine, teff_pool *pool, double *x) {
  teff_checkpoint parts[MOST_RANKS];
  teff_pool_info info;
  size_t count = 0;
  do {
    const char *buffer = read_part(step, count, &info);
    parts[count].buffer = buffer;
    parts[count++].bytes = info.bytes;
    const teff_index begin = info.begin > mine.begin ? info.begin : mine.begin;
    const teff_index end = info.end < mine.end ? info.end : mine.end;
    if (begin < end)
      teff_copy(x + (begin - mine.begin), buffer + info.bytes + position_bytes(info.begin, begin),
                position_bytes(begin, end));
  } while (info.end < mine.end);
  teff_pool_load_parts(pool, parts, count, mine);
  while (count) teff_free(parts[--count].buffer);
}

int main(int argc, char **argv) {
  require(argc == 3, "the arguments are", "FIRST LAST");
  const int first = step_from(argv[1]), last = step_from(argv[2]);
  require(first < last, "the last step must be after", argv[1]);

  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  teff_mpi_init(MPI_COMM_WORLD);

  const teff_range1 mine = teff_range_share(teff_range(0, WALKERS), rank, ranks);
  const teff_index n = mine.end - mine.begin;
  double *x = TEFF_NEW(double, n, TEFF_DEVICE);
  teff_pool pool;
  if (first == 0)
    teff_pool_create(&pool, TEFF_PHILOX4X32_10, SEED, mine);
  else
    load(first, mine, &pool, x);

  for (int t = first; t < last; t++) teff_parallel_for(move, mine, pool, x);
  save(last, rank, pool, x);

  teff_exact_f64 sum;
  teff_parallel_reduce(add_square, teff_sum_exact_f64, teff_range(0, n), &sum, x);
  teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_exact_f64, &sum);
  if (rank == 0) printf("step %d: mean square %.17g\n", last, teff_exact_round(&sum) / WALKERS);

  teff_pool_destroy(&pool);
  teff_free(x);
  MPI_Finalize();
}
