/* What the library gives each kind of kernel as its first parameter. Those take at most 96 bytes, or 192 in
   over 3 dimensions; the rest of a GPU's 4096 are the user's. A kernel of few dimensions takes only a prefix of some.
 */
#ifndef TEFF_GPU_LAUNCHER_H
#define TEFF_GPU_LAUNCHER_H

#include <teff/core/failure.h>
#include <teff/core/order.h>
#include <teff/core/reducer.h>
#include <teff/gpu/divisor.h>
#include <teff/gpu/kernel.h>

TEFF_IMPL_BEGIN_C

/* In pinned memory. The device sets `ready` last. */
typedef struct {
  uint32_t ready;
  teff_impl_fail_value value;
  char function[TEFF_IMPL_FAIL_FUNCTION_BYTES], text[TEFF_IMPL_FAIL_TEXT_BYTES];
} teff_impl_gpu_report;

/* Each of a device's streams has a slot for its failure. A kernel is told that by the `mark` in its first parameter. */
enum { TEFF_IMPL_SLOTS = 4096, TEFF_IMPL_FIRST_MARK = 0x7EFF0000 };

/* Where a device's kernels fail and print. The first two have an element for each slot. `claimed` and `logged` are in
   device memory, as a whole grid may contend for them. */
typedef struct {
  uint32_t *claimed;
  teff_impl_gpu_report *report;
  uint64_t *logged;
  struct teff_impl_gpu_log *output; /* NULL until a device source may print */
} teff_impl_gpu_reporter;

/* The part of a box that one grid covers along its x. A kernel of one dimension takes no more, so that its first
   arguments share a line of the constant cache with this. */
typedef struct {
  teff_index begin;
  uint32_t extent, mark;
} teff_impl_gpu_line;

/* With the same along y and z. */
typedef struct {
  teff_impl_gpu_line line;
  teff_index begin[2];
  uint32_t extent[2];
} teff_impl_gpu_slab;

/* In over 3 dimensions, z counts through all axes from the third on. */
typedef struct {
  teff_impl_gpu_slab slab;
  teff_index begin[TEFF_IMPL_MAX_AXES - 2], extent[TEFF_IMPL_MAX_AXES - 3];
  teff_impl_divisor by[TEFF_IMPL_MAX_AXES - 3];
  bool divides; /* z stays within the divisors' reach */
} teff_impl_gpu_deep_slab;

/* If values are small, the host joins the last few nodes of the tree. That saves a round through device memory. */
enum { TEFF_IMPL_LETTERS = 32 };

typedef struct {
  uint32_t value[15];
  uint32_t ticket;
} teff_impl_gpu_letter;

/* In pinned memory: a result, and the ticket that says that it has arrived. */
typedef struct {
  uint32_t value[TEFF_IMPL_MAX_VALUE_BYTES / 4];
  uint32_t ticket;
  uint32_t padding[15];
  teff_impl_gpu_letter letters[TEFF_IMPL_LETTERS];
} teff_impl_gpu_mailbox;

/* The threads in a block of a reduction or a scan. */
enum { TEFF_IMPL_BLOCK = 256 };

/* The indices that a thread of a batched loop takes. */
enum { TEFF_IMPL_BATCH = 4 };

/* Each thread of the block that joins a group of blocks takes this many of their values. */
enum { TEFF_IMPL_THREAD_NODES = 4 };

/* Enough for the groups above TEFF_IMPL_MAX_BUNDLES blocks of one bundle each. */
enum { TEFF_IMPL_ARRIVAL_COUNTERS = 4224 };

/* A reduction's box, cut into rows. Its edges follow the job that it is in, less the slowest one's extent. */
typedef struct {
  teff_index count;
  uint16_t step[TEFF_IMPL_MAX_AXES]; /* one row, as a move in the box */
  uint32_t mark;
} teff_impl_gpu_box;

typedef struct {
  teff_impl_gpu_box box;
  uint32_t *scratch; /* TEFF_IMPL_ARRIVAL_COUNTERS that return to zero by themselves, then the blocks' values */
  void *result;      /* a mailbox if `ticket` is not 0 */
  uint32_t ticket, bundles;
  uint16_t log2_depth;
  uint8_t log2_fan; /* of the nodes in a group, which one block joins */
  bool by_letter;
} teff_impl_gpu_fold;

/* One batch of a scan's tiles. */
typedef struct {
  teff_index begin, count;
  uint64_t *slots;
  uint32_t *next_tile; /* returns to zero by itself */
  uint32_t *carry;     /* the fold of the batches so far */
  void *total;         /* NULL unless this is the last batch and the caller wants it */
  uint32_t epoch;
  bool continues; /* whether `carry` is to be read */
  uint32_t mark;
} teff_impl_gpu_batch;

/* A tile's slot has a 64-bit word for each 32 bits of its value, and cache lines of its own. */
TEFF_IMPL_INLINE size_t teff_impl_tagged_words(size_t size) { return (size + 63) / 64 * 16; }

TEFF_IMPL_END_C

#endif
