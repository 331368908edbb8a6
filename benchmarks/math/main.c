/* Times the same-bits maths beside glibc and SLEEF on a CPU, and beside the vendor's functions on a GPU. The
   rows named "scalar" are loops that cannot vectorise. */
#include "jobs.h"

#include <stdio.h>
#include <string.h>

typedef struct {
  const char *name;
  double low, high;
  bench_job ours[2], scalar[2], platform[2], sleef[2]; /* double, then float */
} function;

/* A GPU's kernel file has exp and its kin as macros, so each name is pasted before it can expand. */
#define BOTH(job) \
  { job, job##f }
#define NONE(...) \
  { NULL, NULL }
#ifdef BENCH_SLEEF
#define WITH_SLEEF BOTH
#else
#define WITH_SLEEF NONE
#endif
#ifdef TEFF_BACKEND_OPENMP
#define ON_CPU BOTH
#define ON_GPU NONE
#else
#define ON_CPU NONE
#define ON_GPU BOTH
#endif
#define ENTRY(name, call, accuracy, low, high) \
  {#name, low, high, BOTH(ours_##name), ON_CPU(scalar_##name), BOTH(platform_##name), WITH_SLEEF(sleef_##name)},
#define BESSEL_ENTRY(name, call, accuracy, low, high) \
  {#name, low, high, BOTH(ours_##name), ON_CPU(scalar_##name), BOTH(platform_##name), NONE()},
#define GPU_ENTRY(name, call, accuracy, low, high) \
  {#name, low, high, BOTH(ours_##name), NONE(), ON_GPU(platform_##name), NONE()},
static const function functions[] = {FUNCTIONS(ENTRY) BESSEL(BESSEL_ENTRY) QUANTILE(GPU_ENTRY)};

/* Strictly between the bounds: in an order that no branch predictor learns, or in ramps if the seed is 0. */
TEFF_KERNEL void draw(teff_index i, uint64_t seed, double low, double high, bool single, void *out) {
  uint64_t bits = ((uint64_t)i + (seed << 32)) * 0x9E3779B97F4A7C15u;
  bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9u;
  if (seed == 0) bits = (uint64_t)i << 51;
  const double x = low + (high - low) * ((double)(bits >> 41) + 0.5) * 0x1p-23;
  if (single) {
    ((float *)out)[i] = (float)x;
  } else {
    ((double *)out)[i] = x;
  }
}

static bool is(const function *f, const char *name) { return strcmp(f->name, name) == 0; }

/* Returns the ratio to the platform's function, or 0 if the row is not selected. */
static double time_function(const function *f, bool single, arrays *data) {
  const bool core = is(f, "exp") || is(f, "log") || is(f, "pow") || is(f, "sincospi");
  const bool trig = is(f, "sin") || is(f, "cos");
  const double cpu_target = core ? 0.5 : trig ? 1 : 0, gpu_target = core || trig ? 1.3 : single ? 1.5 : 0;
  const double sleef_target = trig || is(f, "sincos") || is(f, "tan") ? 1 : core ? 1.3 : 0;
  teff_parallel_for(draw, teff_range(0, data->n), 1, f->low, f->high, single, data->x);
  teff_parallel_for(draw, teff_range(0, data->n), 2, -4, 4, single, data->y);

  char name[32];
  snprintf(name, sizeof name, "%s%s", f->name, single ? "f" : "");
  const bench_row platform = {name,
                              bench_on_gpu() ? "the vendor's function" : "glibc, scalar",
                              f->ours[single],
                              f->platform[single],
                              0,
                              bench_on_gpu() ? gpu_target : cpu_target};
  const bench_row sleef = {name, "SLEEF", f->ours[single], f->sleef[single], 0, sleef_target};
  const double ratio = bench_run(platform, data);
  if (sleef.peer) bench_run(sleef, data);
  if (!f->scalar[single]) return ratio;

  char scalar_name[48];
  const bench_row scalar = {scalar_name, "glibc, scalar", f->scalar[single], f->platform[single], 0, 1.3};
  snprintf(scalar_name, sizeof scalar_name, "scalar %s", name);
  bench_run(scalar, data);
  /* glibc branches on the argument's range, and so is faster where neighbours are alike. */
  teff_parallel_for(draw, teff_range(0, data->n), 0, f->low, f->high, single, data->x);
  snprintf(scalar_name, sizeof scalar_name, "scalar %s, smooth", name);
  bench_run(scalar, data);
  return ratio;
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const teff_index n = bench_on_gpu() ? 1 << 21 : 1 << 19;
  arrays data = {n, TEFF_NEW(double, n, TEFF_DEVICE), TEFF_NEW(double, n, TEFF_DEVICE),
                 TEFF_NEW(double, n, TEFF_DEVICE), TEFF_NEW(double, n, TEFF_DEVICE)};
  const size_t count = sizeof functions / sizeof *functions;
  double product = 1;
  for (size_t f = 0; f < count; f++) {
    time_function(&functions[f], false, &data);
    product *= time_function(&functions[f], true, &data);
  }
  if (bench_on_gpu() && product > 0)
    bench_figure("float functions, geometric mean", teff_pow(product, 1 / (double)count), "times the vendor's", 1.25);
  printf("Each row makes %lld calls.\n", (long long)n * CALLS);
  teff_free(data.x);
  teff_free(data.y);
  teff_free(data.out);
  teff_free(data.other_out);
}
