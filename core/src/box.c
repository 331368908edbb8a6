#include <teff/core/backend.h>
#include <teff/core/record.h>
#include <teff/core/team_base.h>

#include <inttypes.h>
#include <stdio.h>

#define MAX_COUNT ((teff_index)1 << 62)

static teff_status check_options(const teff_impl_launch *launch) {
  const teff_range1 *const first = launch->ranges;
  if (!teff_impl_find_stream(first->stream))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "%p is not a live stream",
                                  (void *)(first->stream ? first->stream : teff_impl_thread_stream));
  if (first->has_block && (first->block < 1 || first->block > 1024))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "a block of %" PRId64 " threads is outside 1 to 1024",
                                  first->block);
  if (first->dynamic && first->chunk < 1)
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "a dynamic chunk of %" PRId64 " items is below 1",
                                  first->chunk);
  return TEFF_OK;
}

static teff_status refuse_range(const teff_impl_launch *launch, int dimension, const char *reason) {
  static const char *const ordinals[TEFF_IMPL_MAX_AXES] = {"first ",  "second ", "third ",
                                                           "fourth ", "fifth ",  "sixth "};
  const teff_range1 *const range = &launch->ranges[dimension];
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "the %srange [%" PRId64 ", %" PRId64 ") %s",
                                launch->rank > 1 ? ordinals[dimension] : "", range->begin, range->end, reason);
}

static teff_status refuse_tile(const teff_impl_launch *launch, teff_index tile) {
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "a tile of %" PRId64 " indices is below 1", tile);
}

/* A launch reads its first range's options, so a later range may only repeat them. */
static const char *stray_option(const teff_range1 *first, const teff_range1 *later) {
  if (later->stream && later->stream != first->stream) return "has a teff_on, which belongs on the first range";
  if (later->has_block && (!first->has_block || later->block != first->block))
    return "has a teff_with_block, which belongs on the first range";
  if (later->dynamic && (!first->dynamic || later->chunk != first->chunk))
    return "has a teff_with_dynamic, which belongs on the first range";
  return NULL;
}

/* The outer launch fails too, as a kernel is unlikely to look at a status. The handler hears of the first item only. */
static teff_status refuse_nesting(const teff_impl_launch *launch) {
  static const char reason[] = "a kernel cannot launch another; use a plain loop or teff_parallel_teams";
  char text[320];
  snprintf(text, sizeof text, "%s(%s): %s", launch->call, launch->kernel, reason);
  return teff_impl_keep_failure(teff_impl_backend_kernel_stream(), text)
             ? teff_impl_error(TEFF_ERROR_ARGUMENT, "%s", text)
             : TEFF_ERROR_ARGUMENT;
}

static inline __attribute__((always_inline)) teff_status make_box(const teff_impl_launch *launch, int rank,
                                                                  teff_impl_box *restrict box) {
  box->count = 1;
  if (teff_impl_backend_in_kernel()) return refuse_nesting(launch);
  for (int d = 0; d < rank; d++) {
    const teff_range1 *const range = &launch->ranges[d];
    teff_impl_edge *const edge = &box->edge[launch->ranges->left ? d : rank - 1 - d];
    if (range->end < range->begin) return refuse_range(launch, d, "ends before it begins");
    if (__builtin_sub_overflow(range->end, range->begin, &edge->extent))
      return refuse_range(launch, d, "is so long that its length overflows");
    const char *const stray = d > 0 ? stray_option(launch->ranges, range) : NULL;
    if (stray) return refuse_range(launch, d, stray);
    if (range->has_tile && range->tile < 1) return refuse_tile(launch, range->tile);
    edge->begin = range->begin;
    if (edge->extent == 0) box->count = 0;
  }
  for (int d = 0; d < rank; d++)
    if (__builtin_mul_overflow(box->count, launch->ranges[d].end - launch->ranges[d].begin, &box->count) ||
        box->count > MAX_COUNT)
      return refuse_range(launch, d, "overflows the limit of 2^62 items in a launch");
  const teff_status status = check_options(launch);
  return status ? status : teff_impl_start(launch->call);
}

teff_status teff_impl_check_box(const teff_impl_launch *launch, teff_impl_box *box) {
  return make_box(launch, launch->rank, box);
}

/* Apart, so that the usual path needs no stack frame for it. */
static __attribute__((noinline)) teff_status make_watched_box(const teff_impl_launch *launch, teff_impl_box *box) {
  const teff_status status = teff_impl_check_box(launch, box);
  teff_impl_step_begin_launch(launch, status != TEFF_OK);
  return status;
}

static teff_status check_kind(const teff_impl_record *record) {
  const teff_impl_kind kind = record->kernel->kind;
  const bool teams = kind == TEFF_IMPL_KIND_TEAMS || kind == TEFF_IMPL_KIND_LEAGUE;
  const bool reduces = kind == TEFF_IMPL_KIND_REDUCE || kind == TEFF_IMPL_KIND_EXACT || kind == TEFF_IMPL_KIND_LEAGUE;
  const teff_status status = teams ? teff_impl_check_team_options(&record->launch) : TEFF_OK;
  if (status || record->result || !reduces) return status;
  return teff_impl_launch_error(&record->launch, TEFF_ERROR_ARGUMENT, "the result's pointer is NULL");
}

/* Constant ranks save more instructions than the tests for a tool cost. */
teff_status teff_impl_begin_launch(const teff_impl_record *record, teff_impl_box *box) {
  const teff_impl_launch *const launch = &record->launch;
  const teff_status status = TEFF_IMPL_WATCHED   ? make_watched_box(launch, box)
                             : launch->rank == 1 ? make_box(launch, 1, box)
                             : launch->rank == 2 ? make_box(launch, 2, box)
                                                 : teff_impl_check_box(launch, box);
  return status ? status : check_kind(record);
}
