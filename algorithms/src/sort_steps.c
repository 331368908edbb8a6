#include "sort_steps.h"

#include "items.h"

#include <teff/algorithms/search.h>
#include <teff/core.h>

static teff_range1 range_of(teff_impl_sort_items items, teff_index count) {
  return teff_on(teff_range(0, count), items.stream);
}

/* A negative float has all its bits flipped and any other key its sign. That would put the negative NaNs first, so
   subtracting their number wraps them round to the top, and -infinity becomes 0. */
typedef struct {
  uint64_t sign, negative_flip, shift;
  uint64_t highest_number; /* encoded */
  bool decode;
} key_code;

static key_code code_of(size_t key_bytes, bool floating, bool decode) {
  const bool wide = key_bytes == 8;
  const uint64_t sign = (uint64_t)1 << (wide ? 63 : 31), all = 2 * sign - 1;
  const uint64_t fraction = floating ? ((uint64_t)1 << (wide ? 52 : 23)) - 1 : 0;
  const key_code code = {sign, floating ? all : sign, fraction, all - 2 * fraction, decode};
  return code;
}

/* Only the key's own width of the result counts. */
TEFF_KERNEL uint64_t recoded(uint64_t key, key_code code) {
  if (!code.decode) return (key ^ (key & code.sign ? code.negative_flip : code.sign)) - code.shift;
  key += code.shift;
  return key ^ (key & code.sign ? code.sign : code.negative_flip);
}

TEFF_KERNEL uint64_t recode_wide(uint64_t key, key_code code, int64_t *nans) {
  key = recoded(key, code);
  *nans += key > code.highest_number;
  return key;
}

TEFF_KERNEL uint32_t recode_narrow(uint32_t key, key_code code, int64_t *nans) {
  key = (uint32_t)recoded(key, code);
  *nans += key > (uint32_t)code.highest_number;
  return key;
}

/* Returns the number of NaNs. */
OUTLINED_KERNEL int64_t recode_singly(char *first, const char *end, bool wide, key_code code) {
  int64_t nans = 0;
  for (char *key = first; key < end; key += wide ? 8 : 4)
    if (wide)
      *(word64 *)key = recode_wide(*(word64 *)key, code, &nans);
    else
      *(word32 *)key = recode_narrow(*(word32 *)key, code, &nans);
  return nans;
}

/* An item is an aligned 16 bytes, which a GPU needs to reach its memory's speed. Item 0 holds the first key. */
TEFF_KERNEL void recode_and_count(teff_index i, int64_t *nans, char *keys, teff_index bytes, bool wide, key_code code) {
  const teff_index first = i * 16 - (teff_index)((uintptr_t)keys % 16), end = first + 16;
  if (first < 0 || end > bytes) {
    *nans += recode_singly(keys + (first < 0 ? 0 : first), keys + (end > bytes ? bytes : end), wide, code);
    return;
  }
  word128 word = *(const word128 *)(keys + first);
  for (int h = 0; h < 2; h++) {
    const uint64_t half = word.half[h];
    if (wide) {
      word.half[h] = recode_wide(half, code, nans);
    } else {
      const uint64_t high = recode_narrow((uint32_t)(half >> 32), code, nans);
      word.half[h] = high << 32 | recode_narrow((uint32_t)half, code, nans);
    }
  }
  *(word128 *)(keys + first) = word;
}

TEFF_KERNEL void recode(teff_index i, char *keys, teff_index bytes, bool wide, key_code code) {
  int64_t unused = 0;
  recode_and_count(i, &unused, keys, bytes, wide, code);
}

teff_status teff_impl_sort_recode(teff_impl_sort_items items, bool floating, bool decode, int64_t *nans) {
  const teff_index bytes = items.count * (teff_index)items.key_bytes;
  const teff_range1 words = range_of(items, ((teff_index)((uintptr_t)items.keys % 16) + bytes + 15) / 16);
  const key_code code = code_of(items.key_bytes, floating, decode);
  const bool wide = items.key_bytes == 8;
  if (!nans) return teff_parallel_for(recode, words, items.keys, bytes, wide, code);
  return teff_parallel_reduce_async(recode_and_count, teff_sum_i64, words, nans, items.keys, bytes, wide, code);
}

typedef struct {
  teff_impl_sort_items from, to;
  size_t word_bytes;
} transfer;

static transfer transfer_of(teff_impl_sort_items from, teff_impl_sort_items to) {
  const transfer result = {from, to, widest_word(from.value_bytes, from.values, to.values)};
  return result;
}

TEFF_KERNEL uint64_t key_at(teff_impl_sort_items items, teff_index i) {
  return items.key_bytes == 8 ? ((const word64 *)items.keys)[i] : ((const word32 *)items.keys)[i];
}

TEFF_KERNEL void move_item(transfer job, teff_index i, teff_index place) {
  copy_item(job.to.keys, place, job.from.keys, i, job.from.key_bytes, job.from.key_bytes);
  copy_item(job.to.values, place, job.from.values, i, job.from.value_bytes, job.word_bytes);
}

TEFF_KERNEL void split_nans(teff_index i, int64_t *nans, bool final, transfer job, uint64_t highest_number,
                            teff_index numbers) {
  const bool is_nan = key_at(job.from, i) > highest_number;
  if (final) move_item(job, i, is_nan ? numbers + *nans : i - *nans);
  *nans += is_nan;
}

teff_status teff_impl_sort_split_nans(teff_impl_sort_items items, teff_impl_sort_items to, teff_index nans) {
  return teff_parallel_scan(split_nans, teff_sum_i64, range_of(items, items.count), NULL, transfer_of(items, to),
                            code_of(items.key_bytes, true, false).highest_number, items.count - nans);
}

/* Most arrays have no NaN, so both launches have far fewer items than there are keys, and those then do nothing. */
enum { STASHED_AT_ONCE = 32, RESTORING_ITEMS = 1 << 15 };

/* Returns the number of NaNs. With `stash` NULL it only counts them. */
OUTLINED_KERNEL int64_t stash_some(char *first, const char *end, size_t key_bytes, uint64_t highest_number,
                                   char *stash) {
  int64_t nans = 0;
  for (char *key = first; key < end; key += key_bytes) {
    if ((key_bytes == 8 ? *(const word64 *)key : *(const word32 *)key) <= highest_number) continue;
    if (stash) copy_word(stash + (size_t)nans * key_bytes, key, key_bytes);
    if (stash && key_bytes == 8) *(word64 *)key = UINT64_MAX;
    if (stash && key_bytes == 4) *(word32 *)key = UINT32_MAX;
    nans++;
  }
  return nans;
}

TEFF_KERNEL void stash_nans(teff_index i, int64_t *before, bool final, teff_impl_sort_items items,
                            uint64_t highest_number, const int64_t *nans, char *stash) {
  if (*nans < 2) return;
  const size_t size = items.key_bytes;
  const teff_index first = i * STASHED_AT_ONCE, end = teff_impl_lesser(first + STASHED_AT_ONCE, items.count);
  *before += stash_some(items.keys + (size_t)first * size, items.keys + (size_t)end * size, size, highest_number,
                        final ? stash + (size_t)*before * size : NULL);
}

teff_status teff_impl_sort_stash_nans(teff_impl_sort_items items, const int64_t *nans, char *stash) {
  return teff_parallel_scan(stash_nans, teff_sum_i64, range_of(items, teff_impl_ceil_div(items.count, STASHED_AT_ONCE)),
                            NULL, items, code_of(items.key_bytes, true, false).highest_number, nans, stash);
}

TEFF_KERNEL void restore_nans(teff_index i, teff_impl_sort_items items, const int64_t *nans, const char *stash) {
  const teff_index count = *nans < 2 ? 0 : *nans;
  const size_t size = items.key_bytes;
  for (; i < count; i += RESTORING_ITEMS)
    copy_word(items.keys + (size_t)(items.count - count + i) * size, stash + (size_t)i * size, size);
}

teff_status teff_impl_sort_restore_nans(teff_impl_sort_items items, const int64_t *nans, const char *stash) {
  return teff_parallel_for(restore_nans, range_of(items, teff_impl_lesser(items.count, RESTORING_ITEMS)), items, nans,
                           stash);
}

/* An item's place is the number of items that go before it. Equal keys do if their run is earlier. */
TEFF_KERNEL void merge_runs(teff_index i, transfer job, teff_index run) {
  const uint64_t key = key_at(job.from, i);
  teff_index place = 0;
  for (teff_index first = 0; first < job.from.count; first += run) {
    const teff_index count = job.from.count - first < run ? job.from.count - first : run;
    const uint64_t *const wide = (const uint64_t *)job.from.keys;
    const uint32_t *const narrow = (const uint32_t *)job.from.keys;
    if (first <= i && i < first + run)
      place += i - first;
    else if (job.from.key_bytes == 8)
      place += TEFF_IMPL_SEARCH(wide)(wide + first, count, key, first < i);
    else
      place += TEFF_IMPL_SEARCH(narrow)(narrow + first, count, (uint32_t)key, first < i);
  }
  move_item(job, i, place);
}

teff_status teff_impl_sort_merge(teff_impl_sort_items items, teff_impl_sort_items to, teff_index run) {
  return teff_parallel_for(merge_runs, range_of(items, items.count), transfer_of(items, to), run);
}

TEFF_KERNEL void number_items(teff_index i, uint32_t *order) { order[i] = (uint32_t)i; }

teff_status teff_impl_sort_number(teff_impl_sort_items items, uint32_t *order) {
  return teff_parallel_for(number_items, range_of(items, items.count), order);
}

/* An item of the launch is one word of a value, so that neighbours write side by side. */
TEFF_KERNEL void gather_words(teff_index w, char *to, const char *from, const uint32_t *order, size_t words,
                              size_t word_bytes) {
  const size_t word = (size_t)w, i = words == 1 ? word : word / words;
  copy_word(to + word * word_bytes, from + (order[i] * words + (word - i * words)) * word_bytes, word_bytes);
}

teff_status teff_impl_sort_gather(teff_impl_sort_items items, const uint32_t *order, char *to) {
  const size_t word_bytes = widest_word(items.value_bytes, items.values, to), words = items.value_bytes / word_bytes;
  return teff_parallel_for(gather_words, range_of(items, items.count * (teff_index)words), to, items.values, order,
                           words, word_bytes);
}
