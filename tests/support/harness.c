#include "harness.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77, MOST_THREADS = 8, MOST_TESTS = 256 };

void *upload(const void *host, size_t bytes) {
  char *const device = TEFF_NEW_UNINIT(char, (teff_index)bytes, TEFF_DEVICE);
  ck_assert_msg(device, "%s", teff_last_error());
  assert_ok(teff_copy(device, host, bytes));
  return device;
}

void *download(const void *device, size_t bytes) {
  char *const host = TEFF_NEW_UNINIT(char, (teff_index)bytes, TEFF_HOST);
  ck_assert_msg(host, "%s", teff_last_error());
  assert_ok(teff_copy(host, device, bytes));
  return host;
}

uint64_t hash_bytes(const void *data, size_t bytes) {
  uint64_t hash = 0xCBF29CE484222325u;
  for (size_t b = 0; b < bytes; b++) hash = (hash ^ ((const unsigned char *)data)[b]) * 0x100000001B3u;
  return hash;
}

uint64_t hash_device(const void *device, size_t bytes) {
  void *const host = download(device, bytes);
  const uint64_t hash = hash_bytes(host, bytes);
  assert_ok(teff_free(host));
  return hash;
}

teff_stream *new_stream(void) {
  teff_stream *stream = NULL;
  assert_ok(teff_stream_create(&stream));
  ck_assert(stream);
  return stream;
}

teff_device_properties device_info(void) {
  teff_device_properties device;
  assert_ok(teff_device_info(&device));
  return device;
}

bool is_brief(void) {
#ifdef __OPTIMIZE__
  return getenv("TEFF_TEST_BRIEF") != NULL;
#else
  return true;
#endif
}

teff_index brief_or_full(teff_index brief, teff_index full) { return is_brief() ? brief : full; }
bool is_tiny(void) { return getenv("TEFF_TEST_TINY") != NULL; }
teff_index tiny_or(teff_index tiny, teff_index otherwise) { return is_tiny() ? tiny : otherwise; }

int run_threads(void *(*work)(void *), void *items, int count, size_t size) {
  pthread_t threads[MOST_THREADS];
  ck_assert_int_le(count, MOST_THREADS);
  const int at_once = is_tiny() ? 1 : count;
  int failed = 0;
  for (int first = 0; first < count; first += at_once) {
    for (int t = 0; t < at_once; t++)
      ck_assert_int_eq(pthread_create(&threads[t], NULL, work, (char *)items + (size_t)(first + t) * size), 0);
    for (int t = 0; t < at_once; t++) {
      void *result;
      failed += pthread_join(threads[t], &result) || result;
    }
  }
  return failed;
}

void check_status(teff_status status, teff_status expected, const char *text, const char *file, int line) {
  if (status != expected)
    ck_abort_msg("%s:%d: status %d, not %d; the last error was '%s'", file, line, status, expected, teff_last_error());
  if (!strstr(teff_last_error(), text)) ck_abort_msg("%s:%d: '%s' lacks '%s'", file, line, teff_last_error(), text);
}

void stay_quiet(teff_status status, const char *message, void *context) {
  (void)status;
  (void)message;
  (void)context;
}

static test_entry entries[MOST_TESTS];
static size_t entry_count;

void register_test(const test_entry *entry) {
  if (entry_count == MOST_TESTS) {
    fprintf(stderr, "a suite has at most %d tests\n", MOST_TESTS);
    exit(1);
  }
  entries[entry_count++] = *entry;
}

/* Constructors run in no fixed order. The tests that one macro defines share a line. */
static int compare_places(const void *left, const void *right) {
  const TTest *const a = &((const test_entry *)left)->test, *const b = &((const test_entry *)right)->test;
  const int files = strcmp(a->file, b->file);
  if (files) return files;
  return a->line != b->line ? a->line - b->line : strcmp(a->name, b->name);
}

__attribute__((weak)) void prepare_suite(TCase *tests) { (void)tests; }

int main(void) {
  teff_set_error_handler(stay_quiet, NULL);
  if (teff_fence() && strstr(teff_last_error(), "no usable GPU")) {
    printf("skipped: %s\n", teff_last_error());
    return SKIPPED;
  }

  TCase *const tests = tcase_create("tests");
  prepare_suite(tests);
  qsort(entries, entry_count, sizeof *entries, compare_places);
  for (const test_entry *e = entries; e < entries + entry_count; e++)
    tcase_add_loop_test(tests, &e->test, e->first(), e->end());
  Suite *const suite = suite_create(teff_backend_name());
  suite_add_tcase(suite, tests);
  SRunner *const runner = srunner_create(suite);
  /* Neither a GPU context nor OpenMP's threads survive a fork. CTest keeps the suites apart. */
  srunner_set_fork_status(runner, CK_NOFORK);
  srunner_run_all(runner, CK_ENV);
  const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  return passed ? 0 : 1;
}
