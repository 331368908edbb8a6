/* A code with the managed heap, which knows of no fences. */
#define _GNU_SOURCE
#include "harness.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 3000 };

typedef struct node {
  struct node *next;
  int64_t *value;
} node;

TEFF_KERNEL void add_up_list(teff_index i, node *const *heads, int64_t *sums) {
  sums[i] = 0;
  for (const node *n = heads[i]; n; n = n->next) sums[i] += (*n->value)++;
}

TEFF_KERNEL void triple(teff_index i, int64_t *x) { x[i] *= 3; }
TEFF_KERNEL void add(teff_index i, int64_t *sum, const int64_t *x) { *sum += x[i]; }
TEFF_KERNEL void complain(teff_index i) { teff_kernel_fail("on purpose", i); }

TEFF_KERNEL void add_and_complain(teff_index i, int64_t *sum) {
  *sum += 5;
  teff_kernel_fail("on purpose", i);
}

static int64_t *one_value(int way) {
  void *made = NULL;
  switch (way % 9) {
  case 0: return (int64_t *)malloc(8);
  case 1: return (int64_t *)calloc(1, 8);
  case 2: return (int64_t *)realloc(NULL, 8);
  case 3: return (int64_t *)reallocarray(NULL, 1, 8);
  case 4: return (int64_t *)aligned_alloc(64, 64);
  case 5: return (int64_t *)memalign(512, 8);
  case 6: return (int64_t *)valloc(8);
  case 7: return (int64_t *)realloc(strdup("a library's"), 8);
  default: return posix_memalign(&made, 32, 8) ? NULL : (int64_t *)made;
  }
}

static int64_t *counting(void) {
  int64_t *const x = (int64_t *)malloc(N * sizeof *x);
  for (int64_t i = 0; i < N; i++) x[i] = i;
  return x;
}

TEST(kernels_follow_lists_from_every_kind_of_call) {
  enum { LISTS = 18 };
  node **const heads = (node **)calloc(LISTS, sizeof(node *));
  int64_t *const sums = (int64_t *)malloc(LISTS * sizeof *sums);
  for (int list = 0; list < LISTS; list++)
    for (int k = 1; k <= list; k++) {
      node *const added = (node *)malloc(sizeof *added);
      added->next = heads[list], added->value = one_value(k), heads[list] = added;
      *added->value = k;
    }
  for (int round = 0; round < 2; round++) {
    assert_ok(teff_parallel_for(add_up_list, teff_range(0, LISTS), heads, sums));
    for (int list = 0; list < LISTS; list++) ck_assert_int_eq(sums[list], list * (list + 1) / 2 + round * list);
  }
  void (*const volatile release)(void *) = free;
  for (int list = 0; list < LISTS; list++)
    for (node *n = heads[list], *next; n; n = next) next = n->next, release(n->value), free(n);
  free(heads);
  free(sums);
}

TEST(teffs_calls_take_blocks_and_finish_with_them) {
  uint32_t *const keys = (uint32_t *)malloc(N * sizeof *keys), *const copy = (uint32_t *)malloc(N * sizeof *copy);
  uint32_t *const on_device = TEFF_NEW(uint32_t, N, TEFF_DEVICE), expected[N];
  assert_ok(teff_fill(keys, 7, N));
  ck_assert_uint_eq(keys[0] + keys[N - 1], 14);

  teff_generator *generator;
  assert_ok(teff_generator_create(&generator, TEFF_PHILOX4X32_10));
  assert_ok(teff_generate_u32(generator, on_device, N));
  assert_ok(teff_copy(expected, on_device, sizeof expected));
  assert_ok(teff_generator_set_offset(generator, 0));
  assert_ok(teff_generate_u32(generator, keys, N));
  ck_assert_mem_eq(keys, expected, sizeof expected);
  assert_ok(teff_generator_destroy(generator));

  for (uint32_t i = 0; i < N; i++) keys[i] = i * 7 % N;
  assert_ok(teff_sort(keys, N));
  for (uint32_t i = 0; i < N; i++) expected[i] = i;
  ck_assert_mem_eq(keys, expected, sizeof expected);
  assert_ok(teff_copy(copy, keys, sizeof expected));
  ck_assert_mem_eq(copy, expected, sizeof expected);

  teff_view1_u32 view;
  assert_ok(teff_view_wrap(&view, "tail", copy + 1, TEFF_LAYOUT_RIGHT, N - 1));
  assert_ok(teff_view_fill(view, 9));
  ck_assert_uint_eq(copy[0] + copy[N - 1], 9);
  assert_ok(teff_free(on_device));
  free(keys);
  free(copy);
}

/* The checked build would end the process at the first touch. */
TEST(managed_memory_needs_no_fence_either) {
  int64_t *const x = TEFF_NEW(int64_t, N, TEFF_MANAGED);
  assert_ok(teff_fill(x, 2, N));
  x[N - 1]++;
  assert_ok(teff_parallel_for(triple, teff_range(0, N), x));
  ck_assert_int_eq(x[0] + x[N - 1], 15);
  assert_ok(teff_free(x));
}

/* A call that waits is one that reports a pending failure. */
TEST(all_waits_but_async_forms_and_other_streams) {
  const teff_range1 one = teff_range(4, 5);
  assert_error(teff_parallel_for(complain, one), TEFF_ERROR_KERNEL,
               "teff_parallel_for: complain failed: on purpose: 4");
  int64_t *const x = counting();
  teff_stream *const stream = new_stream();
  assert_ok(teff_parallel_for(complain, teff_on(one, stream)));
  assert_error(teff_stream_destroy(stream), TEFF_ERROR_KERNEL, "complain failed");

  assert_ok(teff_parallel_reduce_async(add_and_complain, teff_sum_i64, one, x));
  assert_ok(teff_copy_async(x + 1, x, sizeof *x, NULL));
  assert_error(teff_fill(x + 2, -1, 1), TEFF_ERROR_KERNEL, "teff_fill: add_and_complain failed");
  ck_assert_int_eq(x[0] + x[1] + x[2], 9);

  teff_graph *graph;
  assert_ok(teff_graph_begin(NULL));
  assert_ok(teff_parallel_for(complain, one));
  assert_ok(teff_parallel_for(triple, teff_range(2, 3), x));
  assert_ok(teff_graph_end(NULL, &graph));
  assert_error(teff_graph_launch(graph, NULL), TEFF_ERROR_KERNEL, "teff_graph_launch: complain failed");
  ck_assert_int_eq(x[2], -3);
  assert_ok(teff_graph_destroy(graph));

  /* The sort's own launches must not stop at it. */
  assert_ok(teff_parallel_reduce_async(add_and_complain, teff_sum_i64, one, x));
  double *const keys = (double *)malloc(3 * sizeof *keys);
  keys[0] = 2, keys[1] = -1, keys[2] = 0.5;
  assert_error(teff_sort(keys, 3), TEFF_ERROR_KERNEL, "teff_sort: add_and_complain failed");
  ck_assert(keys[0] == -1 && keys[1] == 0.5 && keys[2] == 2);
  free(keys);
  free(x);
}

TEST(libraries_and_the_code_free_each_others_blocks) {
  char *theirs = NULL, *line = (char *)malloc(4);
  ck_assert_int_eq(asprintf(&theirs, "%0999d\n", 7), 1000);
  ck_assert_uint_gt(malloc_usable_size(theirs), 1000);
  FILE *const file = fmemopen(theirs, 1000, "r");
  size_t room = 4;
  ck_assert_int_eq(getline(&line, &room, file), 1000);
  fclose(file);
  ck_assert_uint_ge(malloc_usable_size(line), room);
  theirs = (char *)realloc(theirs, 5000);
  ck_assert_str_eq(line, theirs);
  free(theirs);
  free(line);
  free(strdup("freed"));
}

/* Large enough that the C library hands the blocks to the system. */
TEST(files_are_read_and_written_straight_after_launches) {
  int64_t *const x = counting(), *const y = counting(), sum = 0;
  assert_ok(teff_parallel_for(triple, teff_range(0, N), x));
  assert_ok(teff_fill(y, 0, N));
  FILE *const file = tmpfile();
  ck_assert_uint_eq(fwrite(x, sizeof *x, N, file), N);
  rewind(file);
  ck_assert_uint_eq(fread(y, sizeof *y, N, file), N);
  fclose(file);
  assert_ok(teff_parallel_reduce(add, teff_sum_i64, teff_range(0, N), &sum, y));
  ck_assert_int_eq(sum, 3 * N * (N - 1) / 2);
  free(x);
  free(y);
}

TEST(prefetches_change_nothing_and_check_their_arguments) {
  int64_t *const x = counting(), *const managed = TEFF_NEW(int64_t, N, TEFF_MANAGED), on_stack = 0;
  const size_t bytes = N * sizeof *x;
  teff_stream *const stream = new_stream();
  assert_ok(teff_prefetch(x, bytes, TEFF_DEVICE, NULL));
  assert_ok(teff_prefetch_heap(TEFF_DEVICE, NULL));
  assert_ok(teff_parallel_for(triple, teff_on(teff_range(0, N), stream), x));
  assert_ok(teff_prefetch(x + 1, bytes - 8, TEFF_HOST, stream));
  assert_ok(teff_prefetch_heap(TEFF_HOST, stream));
  assert_ok(teff_prefetch(managed, bytes, TEFF_DEVICE, stream));
  assert_ok(teff_prefetch(&on_stack, 8, TEFF_DEVICE, stream));
  assert_ok(teff_prefetch(NULL, 0, TEFF_DEVICE, stream));
  assert_ok(teff_stream_destroy(stream));
  ck_assert_int_eq(x[N - 1], 3 * (int64_t)(N - 1));

  assert_error(teff_prefetch(managed, bytes + 1, TEFF_HOST, NULL), TEFF_ERROR_ARGUMENT,
               "24001 bytes overrun the array");
  assert_error(teff_prefetch(NULL, 8, TEFF_HOST, NULL), TEFF_ERROR_ARGUMENT, "the array of 8 bytes is NULL");
  assert_error(teff_prefetch(x, 8, TEFF_PINNED, NULL), TEFF_ERROR_ARGUMENT, "the space 2 is neither");
  assert_error(teff_prefetch_heap(TEFF_HOST, stream), TEFF_ERROR_ARGUMENT, "is not a live stream");
  assert_ok(teff_free(managed));
  free(x);
}

#ifdef TEFF_CHECKED
TEFF_KERNEL void clear(teff_index i, int64_t *x) { x[i] = 0; }

TEST(messages_tell_the_arrays_of_one_wrapper_apart) {
  int64_t *const x = counting(), *const y = counting();
  assert_ok(teff_label(y, "%s %d", "density", 2));
  assert_error(teff_parallel_for(clear, teff_range(0, N + 1), y), TEFF_ERROR_KERNEL,
               "outside the array \"density 2\" (24000 bytes of heap memory), at byte: 24000");
  assert_error(teff_fill(x, 0, N + 1), TEFF_ERROR_ARGUMENT, "the array from malloc at test_heap_launch+0x");
  assert_error(TEFF_OK, TEFF_OK, " from test_heap_launch+0x");
  int64_t *const volatile stale = y;
  free(y);
  assert_error(teff_parallel_for(clear, teff_range(0, N), stale), // NOLINT(clang-analyzer-unix.Malloc)
               TEFF_ERROR_ARGUMENT, "\"density 2\" (24000 bytes of heap memory), which has been freed");
  volatile int64_t *const volatile unchecked = x;
  unchecked[-1] = 0;
  free(x);
  assert_error(TEFF_OK, TEFF_OK, "free: the last check of an allocation failed: there was a write outside");
}
#endif

TEST(a_child_has_its_own_copy_of_the_blocks) {
  int64_t *const x = (int64_t *)valloc(1 << 16);
  for (int64_t i = 0; i < N; i++) x[i] = i;
  assert_ok(teff_parallel_for(triple, teff_range(0, N), x));
#ifdef TEFF_BACKEND_SIMULATED
  ck_assert_int_eq(madvise(x, 1 << 16, MADV_DONTFORK), 0); /* as a GPU's driver does */
#endif
  const pid_t child = fork();
  if (child == 0) {
    x[1] = -1;
    int64_t *const grown = (int64_t *)realloc(x, 1 << 20);
    const bool right = grown && grown[1] == -1 && grown[N - 1] == 3 * (int64_t)(N - 1);
    free(grown);
    _exit(right ? 7 : 1);
  }
  int status = 0;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == 7, "the child's status was %#x", status);
  ck_assert_int_eq(x[1], 3);
  free(x);
}
