/* Kernels that follow host pointers from inside their arguments and behind them. The mended ones are given host
   pointers too, and numbers that look like them. */
#include "faults.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>

enum { N = 100 };

typedef struct {
  int64_t count;
  const char *name;
  double *r;
} species;

typedef struct simulation {
  FILE *log;
  double *buffer;
  species *atoms;
  struct simulation *next;
} simulation;

static double *array(bool on_host) {
  return on_host ? (double *)calloc(N, sizeof(double)) : TEFF_NEW(double, N, TEFF_MANAGED);
}

static simulation *simulate(double *r) {
  simulation *const s = TEFF_NEW(simulation, 1, TEFF_MANAGED);
  const species some = {N, "argon", r};
  s->log = stderr, s->buffer = array(true), s->next = s;
  s->atoms = TEFF_NEW(species, 1, TEFF_DEVICE);
  teff_copy(s->atoms, &some, sizeof some);
  return s;
}

TEFF_KERNEL void move(teff_index i, simulation *s) { s->atoms->r[i] += 1; }

/* A refused launch has done nothing, and any other has run once. */
static void malloc_behind(bool wrong) {
  double *const r = array(wrong);
  teff_parallel_for(move, teff_range(0, N), simulate(r));
  teff_fence();
  if (r[N - 1] != !wrong) abort();
}

static void host_space_behind(bool wrong) {
  teff_parallel_for(move, teff_range(0, N), simulate(TEFF_NEW(double, N, wrong ? TEFF_HOST : TEFF_PINNED)));
}

static void freed_behind(bool wrong) {
  double *const r = TEFF_NEW(double, 100000, TEFF_DEVICE);
  simulation *const s = simulate(r);
  if (wrong) teff_free(r);
  teff_parallel_for(move, teff_range(0, N), s);
}

TEFF_KERNEL void add_atoms(teff_index i, double *sum, int unused, species some) { *sum += some.r[i] + unused; }

static void add_by_value(double *r) {
  const species some = {N, "neon", r};
  double sum;
  teff_parallel_reduce(add_atoms, teff_sum_f64, teff_range(0, N), &sum, 0, some);
}

static void stack_inside(bool wrong) {
  double local[N] = {0};
  add_by_value(wrong ? local : array(false));
}

static void static_inside(bool wrong) {
  static double fixed[N];
  add_by_value(wrong ? fixed : array(false));
}

TEFF_KERNEL void move_in_teams(teff_team team, simulation *s) {
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, j, 0, N) s->atoms->r[j] = 1;
}

static void team_behind(bool wrong) { teff_parallel_teams(move_in_teams, teff_range(0, 1), simulate(array(wrong))); }

TEFF_KERNEL void move_far(teff_index i, simulation *s, int steps) {
  while (steps--) s = s->next;
  s->atoms->r[i] = 1;
}

/* The wrong array is always there, and only the seventh launch goes round the ring far enough to use it. */
static void ring_behind(bool wrong) {
  simulation *const last = simulate(array(true)), *first = last;
  for (int n = 0; n < 50; n++) {
    simulation *const added = simulate(array(false));
    added->next = first;
    first = added;
  }
  last->next = first;
  for (int n = 1; n <= 7; n++) teff_parallel_for(move_far, teff_range(0, N), first, n == 7 && wrong ? 50 : 51);
}

TEFF_KERNEL void touch_rows(teff_index i, double **rows) {
  if (rows[i]) rows[i][0] = 1;
}

/* A large array that had no pointer in it is given one. */
static void table_behind(bool wrong) {
  enum { ROWS = 100000 };
  double **const rows = TEFF_NEW(double *, ROWS, TEFF_DEVICE), **const staged = TEFF_NEW(double *, ROWS, TEFF_HOST);
  staged[ROWS - 1] = array(wrong);
  for (int n = 1; n <= 5; n++) {
    if (n == 5) teff_copy(rows, staged, ROWS * sizeof(double *));
    teff_parallel_for(touch_rows, teff_range(0, ROWS), rows);
  }
}

TEFF_CONSTANT double weights[2] = {3, 4};

TEFF_KERNEL void choose(teff_index i, const double **chosen) { *chosen = weights + i; }
TEFF_KERNEL void weigh(teff_index i, double *sum, const double **chosen) { *sum += (*chosen)[i]; }

/* A table's address is a GPU's only if a kernel takes it. */
static void constant_behind(bool wrong) {
  const double **const chosen = TEFF_NEW(const double *, 1, TEFF_MANAGED);
  if (wrong)
    *chosen = weights;
  else
    teff_parallel_for(choose, teff_range(0, 1), chosen);
  double sum;
  if (!teff_parallel_reduce(weigh, teff_sum_f64, teff_range(0, 2), &sum, chosen) && sum != 7) abort();
}

static void managed_behind(bool wrong) {
  double *const r = array(false);
  teff_parallel_for(move, teff_range(0, N), simulate(r));
  if (!wrong) teff_fence();
  r[1] = 0;
}

static void write_past_behind(bool wrong) {
  teff_parallel_for(move, teff_range(0, N + wrong), simulate(array(false)));
  teff_fence();
}

typedef struct {
  uint64_t key;
  const double *begin, *end;
  double *shifted;
} numbers;

static int *tally;
static volatile sig_atomic_t signals;

static void count_signal(int number) { signals += number; }

TEFF_KERNEL void use_numbers(teff_index i, numbers *given, numbers *copied, uint64_t not_key) {
  *copied = *given;
  printf("once\n");
  *tally += given->key == ~not_key ? 1 + (int)i : 100;
  given->shifted[1 << 20] = (double)(given->end - given->begin);
}

/* Nothing that is tried on these words may show: in them, in the output, in shared memory or as a signal. */
static void numbers_stay(bool wrong) {
  (void)wrong;
  tally = (int *)mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  signal(SIGCHLD, count_signal);
  signal(SIGSEGV, count_signal);
  double *const host = array(true), *const out = array(false);
  numbers *const both = TEFF_NEW(numbers, 2, TEFF_MANAGED);
  const numbers given = {(uintptr_t)host, host, host + 7, out - (1 << 20)};
  both[0] = given;
  teff_parallel_for(use_numbers, teff_range(0, 1), both, both + 1, ~given.key);
  teff_fence();
  if (memcmp(both, &given, sizeof given) != 0 || memcmp(both + 1, &given, sizeof given) != 0) abort();
  if (*out != 7 || *tally != 1 || signals) abort();
}

static double *global;

TEFF_KERNEL void clear_global(teff_index i) { global[i] = 0; }

/* No argument leads to the array. */
static void global_after_free(bool wrong) {
  global = TEFF_NEW(double, N, TEFF_DEVICE);
  if (wrong) teff_free(global);
  teff_parallel_for(clear_global, teff_range(7, 8));
}

const program *pointer_programs(void) {
  static const program list[] = {PROGRAM(malloc_behind),     PROGRAM(host_space_behind),
                                 PROGRAM(freed_behind),      PROGRAM(stack_inside),
                                 PROGRAM(static_inside),     PROGRAM(team_behind),
                                 PROGRAM(ring_behind),       PROGRAM(table_behind),
                                 PROGRAM(constant_behind),   PROGRAM(managed_behind),
                                 PROGRAM(write_past_behind), PROGRAM(numbers_stay),
                                 PROGRAM(global_after_free), {NULL, NULL}};
  return list;
}
