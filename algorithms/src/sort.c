/* Reduces every sort to one that the backend's radix sort takes.

   Other keys are encoded as unsigned ones in place, and decoded afterwards. Other values are gathered by sorted
   indices. Where those indices would outgrow one copy of the data, or 32 bits, runs are sorted apart and merged. */
#include "items.h"
#include "job.h"
#include "sort_steps.h"

#include <teff/algorithms/sort.h>
#include <teff/core/backend.h>
#include <teff/core/box.h>
#include <teff/core/checked.h>
#include <teff/core/radix.h>

enum {
  PADDING = 256,        /* the alignment of arrays that the vendors' sorts prefer */
  SMALL_COUNT = 1 << 16 /* up to here the indices are too small to be worth a merge */
};

typedef struct {
  const char *call;
  teff_impl_stream *stream;
  teff_impl_radix_form form; /* as the backend sees the items */
  bool indexed;              /* the backend sorts indices in place of the values */
  teff_index run;
  size_t temporary_bytes;
  size_t stash_bytes, stash_at; /* of the NaNs' number and keys, which come last. 0 unless the sort needs them */
  teff_impl_loan *workspace;    /* the backend's temporary bytes, then the spare arrays */
} sorter;

static size_t padded(teff_index count, size_t size) { return teff_impl_round_up((size_t)count * size, PADDING); }
static size_t greater(size_t a, size_t b) { return a > b ? a : b; }

static teff_impl_sort_items slice(teff_impl_sort_items items, teff_index first, teff_index count) {
  items.keys += (size_t)first * items.key_bytes;
  if (items.value_bytes) items.values += (size_t)first * items.value_bytes;
  items.count = count;
  return items;
}

static teff_impl_radix_job radix_job(const sorter *sort, teff_impl_sort_items items) {
  return (teff_impl_radix_job){.form = sort->form,
                               .count = (uint32_t)items.count,
                               .keys = items.keys,
                               .values = items.values,
                               .temporary_bytes = sort->temporary_bytes};
}

/* Growing loses the workspace's contents. */
static teff_status reserve(sorter *sort, size_t bytes) {
  if (sort->workspace && bytes <= sort->workspace->bytes) return TEFF_OK;
  teff_impl_give_back(sort->workspace, sort->stream);
  sort->workspace = NULL;
  return teff_impl_borrow_workspace(sort->call, bytes, sort->stream, &sort->workspace);
}

static teff_index run_length(bool indexed, teff_impl_sort_items items) {
  const size_t item_bytes = items.key_bytes + items.value_bytes, indexed_bytes = items.key_bytes + 2 * sizeof(uint32_t);
  const bool split = indexed && items.count > SMALL_COUNT;
  const teff_index runs = split ? teff_impl_ceil_div((teff_index)indexed_bytes, (teff_index)item_bytes) : 1;
  return teff_impl_lesser(teff_impl_ceil_div(items.count, runs), TEFF_IMPL_RADIX_MAX_COUNT);
}

/* The backend gets the values, and then the keys, as they are if it can. Runs are merged by unsigned keys. */
static void choose_form(sorter *sort, teff_impl_radix_kind kind, teff_impl_sort_items items) {
  const size_t size = items.value_bytes;
  sort->form = (teff_impl_radix_form){TEFF_IMPL_RADIX_UNSIGNED, items.key_bytes, size};
  const bool is_word = (size == 4 || size == 8) && (uintptr_t)items.values % size == 0;
  sort->indexed = size > 0 && !(is_word && teff_impl_backend_radix_takes(sort->form));
  if (sort->indexed) sort->form.value_bytes = sizeof(uint32_t);
  const teff_impl_radix_form plain = {kind, items.key_bytes, sort->form.value_bytes};
  if (run_length(sort->indexed, items) == items.count && teff_impl_backend_radix_takes(plain)) sort->form = plain;
}

/* Chooses the runs, and gets all the memory that sorting the items takes. */
static teff_status plan(sorter *sort, teff_impl_sort_items items) {
  sort->run = run_length(sort->indexed, items);

  /* A shorter run may take another algorithm of the vendor's, with other needs. */
  teff_impl_radix_job full = radix_job(sort, slice(items, 0, sort->run)), last = full;
  teff_status status = teff_impl_backend_radix_sort(sort->call, &full, sort->stream);
  last.count = (uint32_t)(items.count % sort->run);
  if (!status && last.count) status = teff_impl_backend_radix_sort(sort->call, &last, sort->stream);
  if (status) return status;
  sort->temporary_bytes = padded(1, greater(full.temporary_bytes, last.count ? last.temporary_bytes : 1));

  const size_t copy = padded(items.count, items.key_bytes) + padded(items.count, items.value_bytes);
  const size_t indices = 2 * padded(sort->run, sizeof(uint32_t)) + padded(sort->run, items.key_bytes);
  sort->stash_at = sort->temporary_bytes + greater(copy, sort->indexed ? indices : 0);
  return reserve(sort, sort->stash_at + sort->stash_bytes);
}

static teff_impl_sort_items spare_for(const sorter *sort, teff_impl_sort_items items) {
  items.keys = sort->workspace->memory + sort->temporary_bytes;
  items.values = items.keys + padded(items.count, items.key_bytes);
  return items;
}

static teff_status copy_array(const sorter *sort, char *to, const char *from, teff_index count, size_t size) {
  return size ? teff_impl_backend_copy(sort->call, to, from, (size_t)count * size, sort->stream) : TEFF_OK;
}

static teff_status copy_from_spare(const sorter *sort, teff_impl_sort_items items) {
  const teff_impl_sort_items spare = spare_for(sort, items);
  const teff_status status = copy_array(sort, items.keys, spare.keys, items.count, items.key_bytes);
  return status ? status : copy_array(sort, items.values, spare.values, items.count, items.value_bytes);
}

static teff_status sort_run(const sorter *sort, teff_impl_sort_items items) {
  const teff_impl_sort_items spare = spare_for(sort, items);
  teff_impl_radix_job job = radix_job(sort, items);
  job.temporary = sort->workspace->memory;
  job.spare_keys = spare.keys;
  job.spare_values = spare.values;
  if (!sort->indexed) return teff_impl_backend_radix_sort(sort->call, &job, sort->stream);

  /* The indices go first, and the gathered values then overwrite the two spare arrays that follow them. */
  const size_t index_bytes = padded(items.count, sizeof(uint32_t));
  char *const rest = spare.keys + index_bytes;
  job.values = spare.keys;
  job.spare_values = rest;
  job.spare_keys = rest + index_bytes;
  teff_status status = teff_impl_sort_number(items, job.values);
  if (!status) status = teff_impl_backend_radix_sort(sort->call, &job, sort->stream);
  if (!status) status = teff_impl_sort_gather(items, job.values, rest);
  return status ? status : copy_array(sort, items.values, rest, items.count, items.value_bytes);
}

static teff_status sort_runs(const sorter *sort, teff_impl_sort_items items) {
  teff_status status = TEFF_OK;
  for (teff_index first = 0; !status && first < items.count; first += sort->run)
    status = sort_run(sort, slice(items, first, teff_impl_lesser(sort->run, items.count - first)));
  if (status || items.count <= sort->run) return status;
  status = teff_impl_sort_merge(items, spare_for(sort, items), sort->run);
  return status ? status : copy_from_spare(sort, items);
}

/* Their codes would order NaNs by payload, so several are moved to the end, and stay out of the sort. */
static teff_status sort_encoded_floats(sorter *sort, teff_impl_sort_items items, const int64_t *nans_on_device) {
  int64_t nans = 0;
  teff_status status = teff_impl_backend_copy(sort->call, &nans, nans_on_device, sizeof nans, sort->stream);
  if (!status) status = teff_impl_backend_fence_stream(sort->call, sort->stream);
  if (status || nans == items.count) return status;
  if (nans <= 1) return sort_runs(sort, items);

  /* The numbers alone may need more temporary bytes, and nothing may move before those are found. */
  const teff_impl_sort_items numbers = slice(items, 0, items.count - nans);
  status = plan(sort, numbers);
  const size_t copy = padded(items.count, items.key_bytes) + padded(items.count, items.value_bytes);
  if (!status) status = reserve(sort, sort->temporary_bytes + copy);
  if (!status) status = teff_impl_sort_split_nans(items, spare_for(sort, items), nans);
  if (!status) status = copy_from_spare(sort, items);
  return status ? status : sort_runs(sort, numbers);
}

/* The same with no wait: the NaNs stay in the sort, as equals. */
static teff_status sort_with_stash(const sorter *sort, teff_impl_sort_items items, const int64_t *nans) {
  char *const stash = sort->workspace->memory + sort->stash_at + PADDING;
  teff_status status = teff_impl_sort_stash_nans(items, nans, stash);
  if (!status) status = sort_runs(sort, items);
  return status ? status : teff_impl_sort_restore_nans(items, nans, stash);
}

static teff_status sort_encoded(sorter *sort, teff_impl_sort_items items, bool floating) {
  int64_t *const nans =
      floating ? (int64_t *)(sort->workspace->memory + (sort->stash_bytes ? sort->stash_at : 0)) : NULL;
  teff_status status = teff_impl_sort_recode(items, floating, false, nans);
  if (status) return status;
  status = !floating           ? sort_runs(sort, items)
           : sort->stash_bytes ? sort_with_stash(sort, items, nans)
                               : sort_encoded_floats(sort, items, nans);
  const teff_status decoded = teff_impl_sort_recode(items, floating, true, NULL);
  return status ? status : decoded;
}

typedef struct {
  job_state job;
  teff_impl_sort_items items;
  teff_impl_radix_kind kind;
  bool may_wait;
} sort_job;

static void sort_items(job_state *job) {
  const sort_job *const j = (const sort_job *)job;
  teff_impl_sort_items items = j->items;
  items.stream = job->stream->handle;
  sorter sort = {.call = job->call, .stream = job->stream};
  choose_form(&sort, j->kind, items);
  const bool floating = j->kind == TEFF_IMPL_RADIX_FLOATING, encoded = j->kind != sort.form.kind;
  if (floating && encoded && !j->may_wait) sort.stash_bytes = PADDING + padded(items.count, items.key_bytes);
  JOB_TRY(job, plan(&sort, items));
  JOB_TRY(job, encoded ? sort_encoded(&sort, items, floating) : sort_runs(&sort, items));
  /* Or an inner kernel would be named as the keys' last user. */
  TEFF_IMPL_IF_CHECKED(if (!job->status) teff_impl_hand_over(job->call, items.keys, items.stream));
  teff_impl_give_back(sort.workspace, job->stream);
}

teff_status teff_impl_sort(const char *call, teff_impl_key_type type, void *keys, void *values, size_t value_bytes,
                           teff_index count, bool may_wait, teff_stream *handle) {
  const teff_impl_keys typed = {keys, type};
  sort_job j = {.items = {keys, values, key_bytes(typed), value_bytes, count, NULL}};
  j.kind = type == TEFF_IMPL_KEY_F32 || type == TEFF_IMPL_KEY_F64 ? TEFF_IMPL_RADIX_FLOATING
           : is_signed_key(typed)                                 ? TEFF_IMPL_RADIX_SIGNED
                                                                  : TEFF_IMPL_RADIX_UNSIGNED;
  teff_impl_job_open(&j.job, call, false, handle);
  teff_impl_job_writes(&j.job, "key", keys, count, key_bytes(typed));
  if (value_bytes) teff_impl_job_writes(&j.job, "value", values, count, value_bytes);
  if (j.job.status || count < 2) return j.job.status;
  j.may_wait = may_wait && !teff_impl_is_deferring(j.job.stream);
  return teff_impl_job_submit(&j.job, sort_items, sizeof j);
}

void teff_impl_job_sort(job_state *job, teff_impl_key_type type, void *keys, uint32_t *items, teff_index count) {
  JOB_TRY(job,
          teff_impl_sort(job->call, type, keys, items, items ? sizeof *items : 0, count, false, job->stream->handle));
}
