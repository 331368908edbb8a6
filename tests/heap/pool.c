/* The heap's allocator under its own names, so that plain OpenMP and the sanitizers run it too. */
#include "harness.h"

#include <teff/core/heap.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MB ((size_t)1 << 20)

enum { SLOTS = 256, THREADS = 4 };

TEST(buffers_of_each_step_cost_no_call_of_the_backend) {
  int64_t calls = 0;
  for (size_t step = 0; step < 40; step++) {
    if (step == 1) calls = teff_impl_heap_figures().calls;
    void *buffers[4];
    for (size_t n = 0; n < 4; n++) ck_assert_ptr_nonnull(buffers[n] = teff_impl_heap_malloc(3 * MB - step % 5 * 999));
    for (size_t n = 0; n < 4; n++) teff_impl_heap_free(buffers[(n + step) % 4]);
  }
  ck_assert_int_eq(teff_impl_heap_figures().calls, calls);
}

static void *make_and_free_small_blocks(void *context) {
  void *blocks[64];
  for (size_t bytes = 1024; bytes <= 65536; bytes *= 2) {
    for (int n = 0; n < 64; n++) blocks[n] = teff_impl_heap_malloc(bytes);
    for (int n = 0; n < 64; n++) teff_impl_heap_free(blocks[n]);
  }
  (void)context;
  return NULL;
}

TEST(threads_that_end_leave_no_memory_behind) {
  char nothing;
  run_threads(make_and_free_small_blocks, &nothing, 1, 0);
  const int64_t before = teff_impl_heap_figures().bytes;
  /* Each would leave most of a megabyte. */
  for (int64_t n = 0; n < before / (int64_t)MB * 2 + 16; n++) run_threads(make_and_free_small_blocks, &nothing, 1, 0);
  ck_assert_int_le(teff_impl_heap_figures().bytes, before + 8 * (int64_t)MB);
}

TEST(idle_memory_is_bounded) {
  const int64_t before = teff_impl_heap_figures().bytes;
  void *const huge = teff_impl_heap_malloc(260 * MB + (size_t)before);
  ck_assert_ptr_nonnull(huge);
  teff_impl_heap_free(huge);
  ck_assert_int_le(teff_impl_heap_figures().bytes, before);
}

/* A block whose every byte is its mark, so that any overlap or lost byte shows. */
typedef struct {
  unsigned char *start, mark;
  size_t bytes;
} block;

static bool holds(const unsigned char *start, size_t bytes, unsigned char mark) {
  return bytes == 0 || (start[0] == mark && memcmp(start, start + 1, bytes - 1) == 0);
}

/* Frees, resizes or replaces a block. False if it, or what took its place, is wrong. */
static bool change(block *b, uint64_t random) {
  const size_t bytes = scramble(random) % ((size_t)2 << random % 19), alignment = (size_t)8 << (random >> 8) % 15;
  const uint64_t deed = (random >> 16) % 8;
  if (!holds(b->start, b->bytes, b->mark)) return false;
  if (deed < 3) {
    b->start = teff_impl_heap_realloc(b->start, bytes);
    if (bytes && !(b->start && holds(b->start, bytes < b->bytes ? bytes : b->bytes, b->mark))) return false;
  } else {
    teff_impl_heap_free(b->start);
    b->start = deed == 3   ? teff_impl_heap_calloc(bytes, 1)
               : deed == 4 ? teff_impl_heap_aligned_alloc(alignment, bytes)
                           : teff_impl_heap_malloc(bytes);
    if (!b->start || (deed == 3 && !holds(b->start, bytes, 0)) || (deed == 4 && (uintptr_t)b->start % alignment))
      return false;
  }
  b->bytes = teff_impl_heap_usable_size(b->start);
  b->mark = (unsigned char)(random >> 32 | 1);
  if (b->start) memset(b->start, b->mark, b->bytes);
  return b->bytes >= bytes && (uintptr_t)b->start % 16 == 0 && (!b->start || teff_impl_heap_owns(b->start));
}

typedef struct {
  block *blocks;
  uint64_t seed;
} job;

static void *churn(void *context) {
  const job *const mine = context;
  for (uint64_t n = 0; n < (uint64_t)tiny_or(200, 3000); n++) {
    const uint64_t random = scramble(mine->seed << 32 | n);
    if (!change(&mine->blocks[(random >> 40) % SLOTS], random)) return context;
  }
  return *teff_last_error() ? context : NULL; /* a free that was refused */
}

/* Each round's threads are new, and take over the blocks of others that have ended. */
TEST(blocks_keep_their_bytes_among_threads) {
  static block blocks[THREADS][SLOTS];
  for (int round = 0; round < 3; round++) {
    job jobs[THREADS];
    for (int t = 0; t < THREADS; t++) jobs[t] = (job){blocks[t], (uint64_t)(round * THREADS + t)};
    ck_assert_int_eq(run_threads(churn, jobs, THREADS, sizeof *jobs), 0);
  }
  for (int t = 0; t < THREADS; t++)
    for (const block *b = blocks[t]; b < blocks[t] + SLOTS; b++) {
      ck_assert(holds(b->start, b->bytes, b->mark));
      teff_impl_heap_free(b->start);
    }
}

TEST(a_growing_array_is_seldom_copied) {
  int32_t *array = NULL, moves = 0;
  for (int32_t count = 1; count <= 50000; count++) {
    const uintptr_t before = (uintptr_t)array;
    array = teff_impl_heap_reallocarray(array, (size_t)count, sizeof *array);
    array[count - 1] = count;
    moves += (uintptr_t)array != before;
  }
  ck_assert_int_le(moves, 25); /* 1.5^24 * 16 bytes hold it */
  for (int32_t n = 0; n < 50000; n++)
    if (array[n] != n + 1) ck_abort_msg("element %d is %d", n, array[n]);
  teff_impl_heap_free(array);
}

#define assert_fails(call, error) \
  errno = 0;                      \
  ck_assert_ptr_null(call);       \
  ck_assert_int_eq(errno, error)

TEST(impossible_requests_fail_as_in_the_c_library) {
  char *const kept = strcpy(teff_impl_heap_malloc(5), "kept"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
  assert_fails(teff_impl_heap_malloc(SIZE_MAX), ENOMEM);
  assert_fails(teff_impl_heap_calloc(SIZE_MAX / 2 + 2, 2), ENOMEM);
  assert_fails(teff_impl_heap_realloc(kept, SIZE_MAX - 8), ENOMEM);
  assert_fails(teff_impl_heap_reallocarray(kept, SIZE_MAX / 2 + 2, 2), ENOMEM);
  assert_fails(teff_impl_heap_aligned_alloc(24, 48), EINVAL);
  assert_fails(teff_impl_heap_aligned_alloc(SIZE_MAX / 2 + 1, 8), ENOMEM);
  void *out = kept;
  ck_assert_int_eq(teff_impl_heap_posix_memalign(&out, 4, 8), EINVAL);
  ck_assert_int_eq(teff_impl_heap_posix_memalign(&out, 64, SIZE_MAX), ENOMEM);
  ck_assert_ptr_eq(out, kept);
  ck_assert_str_eq(kept, "kept");
  teff_impl_heap_free(kept);
}

#define assert_reports(call, text) assert_error((call, TEFF_OK), TEFF_OK, text)

TEST_EACH(bad_frees_are_reported_and_harm_nothing, 0, 2) {
  const size_t bytes = _i ? MB : 48;
  char *const start = teff_impl_heap_malloc(bytes);
  assert_reports(teff_impl_heap_free(start + 16), "is byte 16 of a block of the managed heap");
  assert_error(teff_free(start), TEFF_ERROR_ARGUMENT, "is not a live allocation from TEFF_NEW");
  assert_error(teff_fill(start, 0, (teff_index)bytes + 1), TEFF_ERROR_ARGUMENT, "overrun the destination");
  teff_impl_heap_free(start);
  assert_reports(teff_impl_heap_free(start), "it may have been freed already");
  assert_fails(teff_impl_heap_realloc(start, 8), EINVAL);
  char *const one = teff_impl_heap_malloc(bytes), *const other = teff_impl_heap_malloc(bytes);
  ck_assert_ptr_ne(one, other);
  teff_impl_heap_free(one);
  teff_impl_heap_free(other);

  char *const teffs = TEFF_NEW(char, 8, TEFF_MANAGED);
  assert_reports(teff_impl_heap_realloc(teffs, 16), "is not from malloc; Teff must free it");
  assert_ok(teff_free(teffs));
}

TEST(a_view_knows_that_its_block_was_freed) {
  double *const data = teff_impl_heap_malloc(8 * sizeof *data);
  teff_view1_f64 view;
  assert_ok(teff_view_wrap(&view, "v", data, TEFF_LAYOUT_RIGHT, 8));
  teff_impl_heap_free(data);
  void *const successor = teff_impl_heap_malloc(8 * sizeof *data);
  assert_error(teff_view_fill(view, 1), TEFF_ERROR_ARGUMENT, "refers to freed memory");
  teff_impl_heap_free(successor);
}
