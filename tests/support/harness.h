/* What every suite shares. A suite defines tests; the harness has main, and reports a missing GPU as a skip. */
#ifndef TEFF_TESTS_HARNESS_H
#define TEFF_TESTS_HARNESS_H

#include <teff/teff.h>

#include <check.h>

TEFF_IMPL_BEGIN_C

/* A test, as its definition gives it to the harness. */
typedef struct {
  TTest test;
  int (*first)(void), (*end)(void);
} test_entry;
void register_test(const test_entry *entry);

/* A suite may define this, to add fixtures or to do what must come before its tests. */
void prepare_suite(TCase *tests);

/* A new TEFF_DEVICE copy of host data, and a new TEFF_HOST copy of device data. Free both with teff_free. */
void *upload(const void *host, size_t bytes);
void *download(const void *device, size_t bytes);

/* FNV-1a, for pinning results that every backend must reproduce. */
uint64_t hash_bytes(const void *data, size_t bytes);
uint64_t hash_device(const void *device, size_t bytes);

/* These fail the test if Teff reports an error. */
teff_stream *new_stream(void);
teff_device_properties device_info(void);

/* Tests provoke errors on purpose, and an unexpected one is shown by the check that it fails. */
void stay_quiet(teff_status status, const char *message, void *context);

/* Whether TEFF_TEST_BRIEF is set, as it is for the simulated GPU and the sanitizers, or the build is unoptimised. Tests
   then cut down the sizes on which no pinned bits depend. */
bool is_brief(void);
teff_index brief_or_full(teff_index brief, teff_index full);

/* The same for TEFF_TEST_TINY, which cuts further for racecheck, as that sends each shared access to the host. */
bool is_tiny(void);
teff_index tiny_or(teff_index tiny, teff_index otherwise);

/* Runs `work` on each of `count` items of `size` bytes, a host thread to each, and returns how many did not give NULL.
   In a tiny run they take turns, as racecheck loses track of launches that threads make at once, or hangs. */
int run_threads(void *(*work)(void *), void *items, int count, size_t size);

/* Fails the test unless `status` is `expected` and the last error's message contains `text`. */
void check_status(teff_status status, teff_status expected, const char *text, const char *file, int line);

TEFF_IMPL_END_C

/* Heads a test that runs for each `_i` in [first, end). The bounds are evaluated after prepare_suite, and before any
   test. Tests run in the order of their files' names and their lines. */
#define TEST_EACH(name, first, end)                                                                             \
  static void test_##name(int);                                                                                 \
  static int first_of_##name(void) { return first; }                                                            \
  static int end_of_##name(void) { return end; }                                                                \
  static __attribute__((constructor)) void register_##name(void) {                                              \
    static const test_entry entry = {{#name, test_##name, __FILE__, __LINE__}, first_of_##name, end_of_##name}; \
    register_test(&entry);                                                                                      \
  }                                                                                                             \
  static void test_##name(int _i __attribute__((unused)))
#define TEST_IF(name, condition) TEST_EACH(name, 0, (condition) ? 1 : 0)
#define TEST(name) TEST_EACH(name, 0, 1)

#define assert_ok(call) check_status(call, TEFF_OK, "", __FILE__, __LINE__)
#define assert_error(call, expected, text) check_status(call, expected, text, __FILE__, __LINE__)

/* Seeded test data that owes nothing to Teff's own generators: the SplitMix64 output function. */
TEFF_FUNCTION uint64_t scramble(uint64_t x) {
  x = (x + 1) * 0x9E3779B97F4A7C15u;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
  x = (x ^ x >> 27) * 0x94D049BB133111EBu;
  return x ^ x >> 31;
}

#endif
