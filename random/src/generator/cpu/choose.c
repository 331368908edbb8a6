/* Picks the path, once, from the processor and the variable TEFF_SIMD. */
#include "path.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From the slowest to the fastest. */
enum { PORTABLE, NEON, AVX2, AVX512, PATHS };
static const char *const names[PATHS] = {"portable", "neon", "avx2", "avx512"};

static pthread_once_t once = PTHREAD_ONCE_INIT;
static const cpu_path *usable[PATHS];
static int chosen = PATHS;
static char wanted[64];

static void find_usable(void) {
  usable[PORTABLE] = &teff_impl_path_portable;
#if defined(TEFF_IMPL_PATHS_X86)
  __builtin_cpu_init(); /* a user's constructor may run before the one that does this */
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return;
  usable[AVX2] = &teff_impl_path_avx2;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl"))
    usable[AVX512] = &teff_impl_path_avx512;
#elif defined(TEFF_IMPL_PATHS_ARM)
  usable[NEON] = &teff_impl_path_neon;
#endif
}

static void choose(void) {
  find_usable();
  const char *const variable = getenv("TEFF_SIMD");
  snprintf(wanted, sizeof wanted, "%s", variable ? variable : "");
  for (int i = 0; i < PATHS; ++i)
    if (*wanted ? strcmp(wanted, names[i]) == 0 : usable[i] != NULL) chosen = i;
}

teff_status teff_impl_choose_path(const char *call, const cpu_path **path) {
  pthread_once(&once, choose);
  if (chosen == PATHS)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: TEFF_SIMD is '%s'; set it to portable, avx2, avx512 or neon", call,
                           wanted);
  if (!usable[chosen])
    return teff_impl_error(TEFF_ERROR_DEVICE, "%s: TEFF_SIMD is '%s', which this processor does not support", call,
                           wanted);
  *path = usable[chosen];
  return TEFF_OK;
}

const cpu_path *teff_impl_fastest_path(void) {
  pthread_once(&once, choose);
  int fastest = PATHS - 1;
  while (!usable[fastest]) --fastest;
  return usable[fastest];
}

teff_status teff_impl_generator_path(const char *call, const char **name) {
  const cpu_path *path = NULL;
  const teff_status status = teff_impl_choose_path(call, &path);
  if (!status) *name = names[chosen];
  return status;
}
