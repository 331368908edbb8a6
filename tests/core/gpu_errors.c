/* What can go wrong only with a GPU. Each case needs a process of its own, and is chosen by the argument. */
#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77 };

static int failures;

static void expect(teff_status status, teff_status expected, const char *text) {
  if (status == expected && strstr(teff_last_error(), text)) return;
  printf("status %d, not %d with '%s'\n", status, expected, text);
  failures++;
}

TEFF_KERNEL void poke(teff_index i, double *sum, double *x) { *sum += x[i]++; }

static void no_gpu(void) {
  double sum = 5, *const host = TEFF_NEW(double, 4, TEFF_HOST);
  expect(teff_init(0), TEFF_ERROR_DEVICE, "teff_init: no usable GPU");
  expect(teff_parallel_reduce(poke, teff_sum_f64, teff_range(0, 4), &sum, host), TEFF_ERROR_DEVICE, "no usable GPU");
  failures += TEFF_NEW(double, 4, TEFF_DEVICE) != NULL || sum != 5;
  expect(teff_fill(host, 1, 4), TEFF_OK, "TEFF_NEW: no usable GPU");
  expect(teff_free(host), TEFF_OK, "");
  expect(teff_finalize(), TEFF_OK, "");
}

/* The host polls for a reduction's result, which now never comes. */
static void fault(void) {
  double sum = 5;
  expect(teff_parallel_reduce(poke, teff_sum_f64, teff_range(0, 100000), &sum, NULL), TEFF_ERROR_DEVICE,
         "teff_parallel_reduce(poke)");
  expect(teff_fence(), TEFF_ERROR_DEVICE, "the last kernel launched was poke");
  failures += sum != 5;
}

static void wrong_space(void) {
  double *const device = TEFF_NEW(double, 1, TEFF_DEVICE), *const host = TEFF_NEW(double, 1, TEFF_HOST);
  expect(teff_parallel_reduce(poke, teff_sum_f64, teff_range(0, 1), device, device), TEFF_ERROR_ARGUMENT, "_async");
  expect(teff_parallel_reduce_async(poke, teff_sum_f64, teff_range(0, 1), host, device), TEFF_ERROR_ARGUMENT,
         "TEFF_HOST");
  expect(teff_free(device) ? TEFF_ERROR_DEVICE : teff_free(host), TEFF_OK, "");
}

/* This file is built for sm_75 alone, and the library for the GPU at hand. */
static void wrong_architecture(void) {
  teff_device_properties device;
  if (teff_device_info(&device) || strcmp(device.architecture, "sm_75") == 0) exit(SKIPPED);
  double sum = 5, *const x = TEFF_NEW(double, 1, TEFF_DEVICE);
  expect(teff_parallel_reduce(poke, teff_sum_f64, teff_range(0, 1), &sum, x), TEFF_ERROR_DEVICE, device.architecture);
  expect(teff_fill(x, 2, 1), TEFF_OK, "add it to CMAKE_CUDA_ARCHITECTURES");
  expect(teff_copy(&sum, x, sizeof sum), TEFF_OK, "");
  failures += sum != 2;
}

static double *held;

static void free_held(void) {
  if (teff_free(held)) _Exit(1);
}

int main(int argc, char **argv) {
  const char *const name = argc > 1 ? argv[1] : "";
  teff_set_error_handler(teff_return_on_error, NULL);
  atexit(free_held); /* before Teff starts, so it runs after the runtime's own handlers */
  if (strcmp(name, "no_gpu") == 0)
    no_gpu();
  else if (teff_fence())
    return SKIPPED;
  else if (strcmp(name, "fault") == 0)
    fault();
  else if (strcmp(name, "wrong_space") == 0)
    wrong_space();
  else if (strcmp(name, "wrong_architecture") == 0)
    wrong_architecture();
  else if (strcmp(name, "free_at_exit") == 0)
    failures += !(held = TEFF_NEW(double, 1, TEFF_DEVICE));
#ifdef __CUDACC__
  else if (strcmp(name, "reset") == 0) /* as many CUDA programs end; it frees what Teff would read at exit */
    failures += cudaDeviceReset() != cudaSuccess;
#endif
  else
    return 2;
  return failures != 0;
}
