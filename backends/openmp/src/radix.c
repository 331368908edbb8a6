/* The CPU's radix sort. All threads together split the keys by their leading bits, until each bucket fits a core's
   cache. One thread then sorts each bucket from its low digits up. */
#include <teff/core/checked.h>
#include <teff/core/radix.h>
#include <teff/openmp/schedule.h>

#include <string.h>

enum {
  DIGIT_BITS = 11, /* the widest digit: its counters fit the first-level cache, and its open lines the second */
  DIGITS = 1 << DIGIT_BITS,
  SERIAL_COUNT = 1 << 16, /* up to this many keys go to one thread */
  BUCKET_BITS = 14,       /* a split aims at buckets of 2^14 keys */
  MIN_SPLIT_BITS = 6,
  SURPLUS_BITS = 4, /* sorting by this many bits more than the count has leaves few ties */
  INSERTION_COUNT = 24
};

typedef uint32_t __attribute__((may_alias)) radix_value;

/* A stretch of the arrays. Side 0 is the caller's and side 1 the spare. */
typedef struct {
  uint32_t first, count;
  int side;
} stretch;

typedef struct {
  int shift, bits;
} digit_field;

/* One for each thread. */
typedef uint32_t digit_counts[DIGITS];

static int bit_length(uint64_t x) { return x ? 64 - __builtin_clzll(x) : 0; }
static int lesser(int a, int b) { return a < b ? a : b; }

/* Turns the rows' counts into the places where each row's keys go, digit by digit and then row by row. */
static void place_digits(digit_counts *rows, int row_count, int bits, uint32_t first) {
  for (int digit = 0; digit < 1 << bits; digit++)
    for (int row = 0; row < row_count; row++) {
      const uint32_t count = rows[row][digit];
      rows[row][digit] = first;
      first += count;
    }
}

static stretch share_of(stretch whole) {
  const teff_impl_span mine = teff_impl_share(whole.count, omp_get_thread_num(), omp_get_num_threads());
  return (stretch){whole.first + (uint32_t)mine.first, (uint32_t)(mine.last - mine.first), whole.side};
}

#define KEY_BITS 32
#include "radix.inc"
#undef KEY_BITS
#define KEY_BITS 64
#include "radix.inc"

bool teff_impl_backend_radix_takes(teff_impl_radix_form form) {
  return form.kind != TEFF_IMPL_RADIX_FLOATING && form.value_bytes <= sizeof(radix_value);
}

teff_status teff_impl_backend_radix_sort(const char *call, teff_impl_radix_job *job, teff_impl_stream *stream) {
  (void)call, (void)stream;
  if (!job->temporary) {
    job->temporary_bytes = (size_t)(job->count > SERIAL_COUNT ? omp_get_max_threads() : 1) * sizeof(digit_counts);
    return TEFF_OK;
  }
  TEFF_IMPL_IF_CHECKED(teff_impl_hand_over(call, job->keys, stream->handle),
                       teff_impl_hand_over(call, job->values, stream->handle));
  TEFF_IMPL_AS_DEVICE {
    if (job->form.key_bytes == 4)
      sort_job_32(job);
    else
      sort_job_64(job);
  }
  return TEFF_OK;
}
