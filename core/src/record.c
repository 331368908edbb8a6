/* A launch as a node of a graph. */
#include "graph.h"

#include <stdlib.h>
#include <string.h>

/* An argument is never aligned to more than its size, which is below this. */
enum { MOST_ALIGNMENT = 4096 };

/* The types are unknown here, but the original's address satisfies them. */
static size_t alignment_of(const void *arguments) {
  const uintptr_t bits = (uintptr_t)arguments | MOST_ALIGNMENT, lowest = bits & -bits;
  return arguments && lowest > _Alignof(max_align_t) ? lowest : _Alignof(max_align_t);
}

static teff_impl_kept_launch *make_room(const teff_impl_record *record) {
  const size_t alignment = alignment_of(record->arguments),
               offset = teff_impl_round_up(sizeof(teff_impl_kept_launch), alignment);
  teff_impl_kept_launch *const kept =
      aligned_alloc(alignment, offset + teff_impl_round_up(record->kernel->argument_bytes, alignment));
  if (kept) *kept = (teff_impl_kept_launch){.record.arguments = (char *)kept + offset};
  return kept;
}

static bool same_range(const teff_range1 *a, const teff_range1 *b) {
  return a->begin == b->begin && a->end == b->end && a->block == b->block && a->chunk == b->chunk &&
         a->team_size == b->team_size && a->scratch == b->scratch && a->has_block == b->has_block &&
         a->dynamic == b->dynamic && a->tile == b->tile && a->has_tile == b->has_tile && a->left == b->left &&
         a->has_team_size == b->has_team_size && a->vector_length == b->vector_length &&
         a->has_vector_length == b->has_vector_length && a->large_scratch == b->large_scratch;
}

/* For two launches with one descriptor. */
static bool same_launch(const teff_impl_record *a, const teff_impl_record *b) {
  const size_t bytes = a->kernel->argument_bytes;
  bool same = a->launch.call == b->launch.call && a->launch.kernel == b->launch.kernel && a->result == b->result &&
              a->offsets.first == b->offsets.first && a->offsets.bytes == b->offsets.bytes &&
              (!bytes || memcmp(a->arguments, b->arguments, bytes) == 0);
  for (int d = 0; same && d < a->launch.rank; d++) same = same_range(&a->launch.ranges[d], &b->launch.ranges[d]);
  return same;
}

static bool set_launch(teff_impl_node *node, const void *from) {
  const teff_impl_record *const record = from;
  teff_impl_kept_launch *kept = node->state;
  const bool fits = kept && node->kind == TEFF_IMPL_NODE_LAUNCH && kept->record.kernel == record->kernel;
  if (!fits) {
    if (!(kept = make_room(record))) return false;
    free(node->state);
    *node = (teff_impl_node){TEFF_IMPL_NODE_LAUNCH, .state = kept};
  }
  TEFF_IMPL_HOOK(teff_impl_step_keep_reducer(&kept->reducer));
  if (fits && same_launch(&kept->record, record)) return true;
  void *const arguments = (void *)kept->record.arguments;
  if (record->kernel->argument_bytes) memcpy(arguments, record->arguments, record->kernel->argument_bytes);
  for (int d = 0; d < record->launch.rank; d++) kept->ranges[d] = teff_on(record->launch.ranges[d], NULL);
  kept->record = *record;
  kept->record.launch.ranges = kept->ranges;
  kept->record.arguments = arguments;
  node->changed = true;
  return true;
}

teff_status teff_impl_record_launch(const teff_impl_record *record, teff_impl_stream *stream) {
  const teff_impl_launch *const launch = &record->launch;
  teff_impl_box box;
  teff_status status = teff_impl_begin_launch(record, &box);
  if (status) return status;
  if (record->result && record->wait)
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, TEFF_IMPL_RECORDING_REFUSAL "; use its _async form");
  status = teff_impl_backend_check_result(record, stream);
  if (status) return status;
  const bool joins = teff_impl_backend_joins(&(const teff_impl_node){TEFF_IMPL_NODE_LAUNCH, .state = (void *)record});
  return teff_impl_put_node(launch->call, set_launch, record, joins, stream);
}
