/* The body of a path. The file that includes it gives its name as PATH, and first defines this layer:

     block_words   one 32-bit word of each of BLOCKS Philox blocks; `^` and `+` work on it
     WAYS          how many of those are worked on at once, to hide a product's latency
     load_words    BLOCKS words from memory
     same_words    one word for all blocks
     multiply      both halves of each word's product with a factor
     mix_last      the xor of such a high half and two more words, in the last round
     store_blocks  the last round's four words, as blocks in the order of load_words
     term_words    TERMS 32-bit words side by side; C's operators work on it
     look_up       the entries of a table of 16 that the low four bits of each word pick
     stream_line   copies a line past the caches, if CAN_STREAM
     stream_fence  puts those stores in order with later ones
     TAKE_ROOTS    optional: replaces BATCH doubles, far from 0 and infinity, by their correctly rounded square roots

   Everything else is plain loops over the scalar definitions, which the compiler vectorises for the file's target. */
#include "../values.h"

#include <string.h>
#include <wchar.h>

/* A loop in a function of its own, with all that it calls inlined. */
#define LOOP static __attribute__((noinline, flatten)) void

TEFF_IMPL_INLINE term_words load_terms(const void *from) {
  term_words t;
  memcpy(&t, from, sizeof t);
  return t;
}

TEFF_IMPL_INLINE void store_terms(void *to, term_words t) { memcpy(to, &t, sizeof t); }

/* Copies that many lines of the backlog, if it has them. */
TEFF_IMPL_INLINE void copy_lines(backlog *owed, size_t lines) {
  if (owed->lines < lines) return;
  const size_t bytes = lines * LINE_BYTES;
  if (CAN_STREAM && owed->streaming) {
    TEFF_IMPL_UNROLL
    for (size_t b = 0; b < bytes; b += LINE_BYTES) stream_line(owed->to + b, owed->from + b);
  } else {
    TEFF_IMPL_UNROLL
    for (size_t b = 0; b < bytes; b += sizeof(term_words)) store_terms(owed->to + b, load_terms(owed->from + b));
  }
  owed->to += bytes;
  owed->from += bytes;
  owed->lines -= lines;
}

static void clear_backlog(backlog *owed) {
  backlog own = *owed;
  while (own.lines) copy_lines(&own, 1);
  owed->lines = 0;
}

#include "convert.inc"
#include "counters.inc"
#include "recurrences.inc"

const cpu_path PATH = {.count_along = count_along,
                       .count_across = count_across,
                       .load_group = load_group,
                       .store_group = store_group,
                       .step_group = step_group,
                       .step_mtgp32 = step_mtgp32,
                       .step_twister = step_twister,
                       .sobol_points = sobol_points,
                       .convert = convert,
                       .clear_backlog = clear_backlog,
                       .stream_fence = CAN_STREAM ? stream_fence : NULL};
