/* The body of a path. The file that includes it gives its name as PATH, and first defines this layer:

     block_words        one 32-bit word of each of BLOCKS Philox blocks; `^` and `+` work on it
     WAYS               how many of those are worked on at once, to hide a product's latency
     load_words         BLOCKS words from memory
     same_words         one word for all blocks
     multiply           both halves of each word's product with a factor
     store_blocks       four such, as blocks that lie in the order of load_words
     term_words         TERMS 32-bit words side by side; C's operators work on it
     look_up            the entries of a table of 16 that the low four bits of each pick
     STREAM             the path's streaming copy, or NULL

   Everything else is plain loops over the scalar definitions, which the compiler vectorises for the file's target. */
#include "../values.h"

#include <string.h>

/* A loop in a function of its own, with all that it calls inlined. */
#define LOOP static __attribute__((noinline, flatten)) void

#include "convert.inc"
#include "counters.inc"
#include "recurrences.inc"

const cpu_path PATH = {count_along, count_across, step_group, step_mtgp32, sobol_points, convert, STREAM};
