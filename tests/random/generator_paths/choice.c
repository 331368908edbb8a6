/* Which path is in use, with and without TEFF_SIMD. */
#include <harness.h>

#include <stdlib.h>
#include <string.h>

static const char *const paths[] = {"avx512", "avx2", "neon", "portable"}; /* the fastest first */

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static bool is_supported(const char *path) {
#if defined(__x86_64__)
  if (is(path, "avx2")) return __builtin_cpu_supports("avx2");
  if (is(path, "avx512")) return __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
  if (is(path, "neon")) return true;
#endif
  return is(path, "portable");
}

static const char *expected_path(void) {
  if (!is(teff_backend_name(), "openmp")) return "none";
  const char *const forced = getenv("TEFF_SIMD");
  if (forced && *forced) return forced;
  int best = 0;
  while (!is_supported(paths[best])) ++best;
  return paths[best];
}

TEST(the_path_is_used_or_refused) {
  const char *const expected = expected_path(), *name = NULL;
  teff_generator *generator = NULL;
  if (is(expected, "none") || is_supported(expected)) {
    assert_ok(teff_generator_simd(&name));
    ck_assert_str_eq(name, expected);
    assert_ok(teff_generator_create(&generator, TEFF_PHILOX4X32_10));
    assert_ok(teff_generator_destroy(generator));
    return;
  }
  const bool known = is(expected, paths[0]) || is(expected, paths[1]) || is(expected, paths[2]);
  const teff_status refusal = known ? TEFF_ERROR_DEVICE : TEFF_ERROR_ARGUMENT;
  assert_error(teff_generator_simd(&name), refusal, known ? "does not support" : "portable, avx2, avx512 or neon");
  assert_error(teff_generator_create(&generator, TEFF_XORWOW), refusal, "teff_generator_create: TEFF_SIMD is '");
  ck_assert(strstr(teff_last_error(), expected));
  ck_assert(!name && !generator);
}

TEST(null_is_refused) { assert_error(teff_generator_simd(NULL), TEFF_ERROR_ARGUMENT, "NULL"); }
