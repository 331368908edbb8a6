/* Planning an array's launch, sharing it out, and joining the chunks of long elements. */
#include "scratch.h"

#include <teff/core/failure.h>
#include <teff/openmp/array.h>
#include <teff/openmp/reduce.h>

/* Beside its items, an element costs as much as this many more. */
enum { ELEMENT_COST = 8, STACK_VALUES = 10 };

/* The prefetchers need rows of several pages, and the lanes stay in the second-level cache. */
static teff_index widest_panel(const teff_impl_array_job *job) {
  return teff_impl_lesser(job->of.elements, (teff_index)(32768 / job->ops.size));
}

teff_status teff_impl_array_plan(teff_impl_array_job *job, const teff_impl_record *record, teff_impl_ops ops,
                                 teff_impl_room *room) {
  *job = (teff_impl_array_job){teff_impl_chunking_of(record), &record->launch, ops, .results = record->result};
  const size_t lanes = job->of.offsets ? 0 : TEFF_IMPL_CHUNK_LANES * (size_t)widest_panel(job);
  job->stack_bytes = teff_impl_scratch_round((STACK_VALUES + lanes) * ops.size, ops.size);
  const size_t stacks = (size_t)omp_get_max_threads() * job->stack_bytes;
  const teff_status status = teff_impl_scratch(
      &record->launch, room, stacks + 2 * (size_t)teff_impl_window_count(&job->of) * ops.size, &job->stacks);
  if (!status) job->slots = job->stacks + stacks;
  return status;
}

static char *stack_of(const teff_impl_array_job *job, int thread) {
  return job->stacks + (size_t)thread * job->stack_bytes;
}

static teff_impl_span my_share(teff_index count) {
  return teff_impl_share(count, omp_get_thread_num(), omp_get_num_threads());
}

/* The stacks find their other use only after a later barrier. */
bool teff_impl_array_enter(const teff_impl_array_job *job) {
  const teff_impl_chunking of = job->of;
  if (!of.offsets || of.elements == 0) return of.elements > 0;
  const teff_impl_span mine = my_share(of.elements);
  teff_index element = mine.first;
  while (element < mine.last && !teff_impl_is_bad_segment(&of, element)) element++;
  if (element < mine.last)
    teff_impl_fail_on_host(job->launch->call, TEFF_IMPL_BAD_SEGMENT, teff_impl_signed(of.first_element + element));
  *stack_of(job, omp_get_thread_num()) = (char)(element < mine.last);
#pragma omp barrier
  for (int thread = 0; thread < omp_get_num_threads(); thread++)
    if (*stack_of(job, thread)) return false;
  return true;
}

/* The cost of the elements before this one. It may pass 2^63. */
static uint64_t cost_before(const teff_impl_chunking *of, teff_index element) {
  return (uint64_t)(teff_impl_position_of(of, element) - teff_impl_position_of(of, 0)) +
         (uint64_t)element * (of->offsets ? ELEMENT_COST : 1);
}

/* The first chunk of a thread's share, as an element and a position. The last share ends at no element's. */
static void find_cut(const teff_impl_chunking *of, int thread, teff_index *element, teff_index *position) {
  const uint64_t total = cost_before(of, of->elements), threads = (uint64_t)omp_get_num_threads();
  const uint64_t cost = total / threads * (uint64_t)thread + total % threads * (uint64_t)thread / threads;
  teff_index low = 0;
  for (teff_index high = of->elements; low < high;) {
    const teff_index middle = low + (high - low + 1) / 2;
    if (cost_before(of, middle) <= cost)
      low = middle;
    else
      high = middle - 1;
  }
  const teff_index within = (teff_index)(cost - cost_before(of, low));
  *element = low;
  *position = teff_impl_position_of(of, low) + teff_impl_ceil_div(within, TEFF_IMPL_CHUNK) * TEFF_IMPL_CHUNK;
  if (within > 0 && *position >= teff_impl_position_of(of, low + 1)) *position = teff_impl_position_of(of, ++*element);
}

teff_impl_walker teff_impl_array_share(const teff_impl_array_job *job) {
  teff_impl_walker me = {0};
  find_cut(&job->of, omp_get_thread_num(), &me.element, &me.at);
  find_cut(&job->of, omp_get_thread_num() + 1, &me.last_element, &me.stop);
  me.start = teff_impl_position_of(&job->of, me.element);
  me.end = me.element < job->of.elements ? teff_impl_position_of(&job->of, me.element + 1) : me.start;
  return me;
}

/* Few chunks are cut into narrower panels, until the threads idle for at most an eighth of the time. */
teff_impl_panels teff_impl_share_panels(const teff_impl_array_job *job) {
  const teff_index chunks = job->of.items ? teff_impl_ceil_div(job->of.items, TEFF_IMPL_CHUNK) : 1;
  const teff_index elements = job->of.elements, threads = omp_get_num_threads();
  teff_index across = teff_impl_ceil_div(elements, widest_panel(job));
  while (across < elements && chunks * across * 8 < teff_impl_ceil_div(chunks * across, threads) * threads * 7)
    across++;
  teff_impl_panels me = {.lanes = stack_of(job, omp_get_thread_num()), .most = teff_impl_ceil_div(elements, across)};
  me.across = teff_impl_ceil_div(elements, me.most);
  me.left = my_share(chunks * me.across);
  return me;
}

typedef void element_work(const teff_impl_array_job *job, teff_index element, teff_index start, teff_index chunks);

static void for_long_elements(const teff_impl_array_job *job, element_work *work) {
#pragma omp barrier
  const teff_impl_chunking of = job->of;
  const teff_impl_span mine = my_share(of.elements);
  for (teff_index element = mine.first, start = teff_impl_position_of(&of, element), end; element < mine.last;
       element++, start = end) {
    end = teff_impl_position_of(&of, element + 1);
    if (end - start > TEFF_IMPL_CHUNK) work(job, element, start, teff_impl_ceil_div(end - start, TEFF_IMPL_CHUNK));
  }
}

static void join_chunks(const teff_impl_array_job *job, teff_index element, teff_index start, teff_index chunks) {
  const teff_impl_ops ops = job->ops;
  char *const stack = stack_of(job, omp_get_thread_num());
  const teff_index lanes = teff_impl_lesser(chunks, TEFF_IMPL_UPPER_LANES);
  /* A lane's first slot takes the others, in the order of memory. */
  for (teff_index chunk = lanes; chunk < chunks; chunk++)
    ops.join(teff_impl_nth(ops, job->slots, teff_impl_slot_of(start, chunk % TEFF_IMPL_UPPER_LANES)),
             teff_impl_nth(ops, job->slots, teff_impl_slot_of(start, chunk)));
  teff_index height = 0;
  for (teff_index lane = 0; lane < lanes; lane++) {
    memcpy(teff_impl_nth(ops, stack, height), teff_impl_nth(ops, job->slots, teff_impl_slot_of(start, lane)), ops.size);
    height = teff_impl_push(ops, stack, height, lane, 1, 0);
  }
  teff_impl_collapse(stack, height, ops.size, ops.join);
  memcpy(teff_impl_nth(ops, job->results, element), stack, ops.size);
}

void teff_impl_array_join(const teff_impl_array_job *job) {
  if (job->of.items > TEFF_IMPL_CHUNK) for_long_elements(job, join_chunks);
}

static void carry_chunks(const teff_impl_array_job *job, teff_index element, teff_index start, teff_index chunks) {
  const teff_impl_ops ops = job->ops;
  char *const before = stack_of(job, omp_get_thread_num()), *const total = before + ops.size;
  (void)element;
  ops.identity(before);
  for (teff_index chunk = 0; chunk < chunks; chunk++) {
    void *const slot = teff_impl_nth(ops, job->slots, teff_impl_slot_of(start, chunk));
    memcpy(total, slot, ops.size);
    memcpy(slot, before, ops.size);
    ops.join(before, total);
  }
}

void teff_impl_array_carry(const teff_impl_array_job *job) {
  if (job->of.items <= TEFF_IMPL_CHUNK) return;
  for_long_elements(job, carry_chunks);
#pragma omp barrier
}
