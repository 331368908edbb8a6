/* Bulk fills on a GPU, beside cuRAND's host calls and cudaMemset. */
#include "bench.h"
#include "job.h"
#include "optional_peers.h"

#include <teff/teff.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FULL = 1 << 27, SMALL = 1000 };

static const char *const names[POISSON + 1] = {"integers",   "uniform f32",    "uniform f64", "normal f32",
                                               "normal f64", "log-normal f32", "Poisson"};

typedef struct {
  teff_engine engine;
  fill_kind kind;
  teff_index count;
  double target, memset_target;
  const char *note;
  bool reseeds, shifted;
} row;

/* Returns Teff's time over cuRAND's if that is asked for and the row ran, and otherwise NaN. */
static double run(row r, char *out, bool wants_ratio) {
  char name[96];
  snprintf(name, sizeof name, "%s %s%s", teff_engine_name(r.engine), names[r.kind], r.note);
  if (!bench_selected(name)) return NAN;
  job j = {r.engine, NULL, peer_create(r.engine), r.kind, 0, out + (r.shifted ? sizeof(float) : 0), r.count, r.reseeds};
  teff_generator_create(&j.generator, r.engine);
  const bench_job memset_job = IN_CUDA(peer_memset);
  const bench_contest contest = {name,
                                 fill,
                                 {{"cuRAND", j.peer ? peer_fill : NULL, r.target},
                                  {"cudaMemset", r.memset_target > 0 ? memset_job : NULL, r.memset_target}},
                                 {(double)job_bytes(&j), 0}};
  bench_run_contest(contest, &j);
  const double ratio = wants_ratio && j.peer ? bench_time(fill, NULL, &j) / bench_time(peer_fill, NULL, &j) : NAN;
  teff_generator_destroy(j.generator);
  peer_destroy(j.peer);
  return ratio;
}

static void philox_rows(teff_engine engine, char *out) {
  const double targets[POISSON + 1] = {1, 1, 0.55, 1, 0.8, 0, 1};
  for (int k = 0; k <= POISSON; k++)
    run((row){engine, (fill_kind)k, FULL, targets[k], k <= UNIFORM_F64 ? 1.1 : 0, ""}, out, false);
}

static void other_rows(char *out) {
  const teff_engine same_order[] = {TEFF_XORWOW_CURAND, TEFF_MRG32K3A_CURAND, TEFF_MTGP32, TEFF_SOBOL32_CURAND};
  double logarithms = 0;
  for (int e = 0; e < 4; e++)
    for (int k = UNIFORM_F32; k <= NORMAL_F64; k++)
      logarithms += log(run((row){same_order[e], (fill_kind)k, FULL, 1, 0, ""}, out, true));
  if (!isnan(logarithms))
    bench_figure("xorwow, mrg32k3a, mtgp32 and Sobol over cuRAND, geometric mean", exp(logarithms / 16), "", 0.7);

  run((row){TEFF_SOBOL32_CURAND, POISSON, FULL, 1, 0, ""}, out, false);
  for (int k = U32; k <= NORMAL_F64; k++) run((row){TEFF_MT19937, (fill_kind)k, FULL, 1, 0, ""}, out, false);
  run((row){TEFF_MT19937_64, UNIFORM_F64, FULL, 0, 0, ""}, out, false);

  const teff_engine rocrand[] = {TEFF_XORWOW,  TEFF_MRG32K3A,        TEFF_MRG31K3P,
                                 TEFF_LFSR113, TEFF_THREEFRY4X32_20, TEFF_THREEFRY4X64_20};
  for (int e = 0; e < 6; e++) run((row){rocrand[e], UNIFORM_F32, FULL, e < 2 ? 1.0 : 0.0, 0, ""}, out, false);
  run((row){TEFF_PHILOX4X32_10, UNIFORM_F32, FULL, 0, 0, ", 4 bytes out of step", false, true}, out, false);
}

static void short_rows(char *out) {
  const teff_engine engines[] = {TEFF_PHILOX4X32_10, TEFF_XORWOW_CURAND,  TEFF_MRG32K3A_CURAND,
                                 TEFF_MTGP32,        TEFF_SOBOL32_CURAND, TEFF_MT19937};
  for (int e = 0; e < 6; e++) {
    run((row){engines[e], UNIFORM_F32, SMALL, 1, 0, ", 1000"}, out, false);
    if (e < 4) run((row){engines[e], UNIFORM_F32, SMALL, 1, 0, ", 1000 after seeding", true}, out, false);
  }
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--sweep") == 0) return sweep(argc - 2, argv + 2);
  bench_start(argc, argv);
  char *const out = TEFF_NEW(char, (teff_index)8 * FULL, TEFF_DEVICE);
  philox_rows(TEFF_PHILOX4X32_10, out);
  philox_rows(TEFF_PHILOX4X32_10_CURAND, out);
  other_rows(out);
  short_rows(out);
  teff_free(out);
  return 0;
}
