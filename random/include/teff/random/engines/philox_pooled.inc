/* A tuned path, for philox.h: the blocks of an engine that a CPU's kernel has from a pool.

   The compiler cannot vectorise such a kernel across its items, but neighbouring streams are mostly at one position.
   So a thread that goes through them in order has the library's vectors compute the same block of the next streams. A
   block depends on its key and counter alone, so none that is kept can go stale. */

enum { TEFF_IMPL_PHILOX_AHEAD = 96, TEFF_IMPL_PHILOX_KEPT = 4 };

/* The block `low` of `streams` subsequences from `first` on. */
typedef struct {
  uint64_t key, low, first, streams;
  uint64_t previous; /* the last subsequence that lay outside them */
  teff_impl_block blocks[TEFF_IMPL_PHILOX_AHEAD];
} teff_impl_philox_ahead;

TEFF_IMPL_BEGIN_C
/* `first` is below 2^31. */
void teff_impl_philox_look_ahead(teff_impl_philox_ahead *ahead, uint64_t key, uint64_t low, uint64_t first);
TEFF_IMPL_END_C

/* On x86, a block in one vector takes a third of the instructions. */
TEFF_IMPL_INLINE teff_impl_block teff_impl_philox_lone_block(uint64_t key, uint64_t low, uint64_t high) {
#if defined(__SSE2__) && !defined(TEFF_IMPL_GPU_COMPILER)
  typedef int32_t operands __attribute__((vector_size(16)));
  typedef uint32_t words __attribute__((vector_size(16)));
  typedef uint64_t pairs __attribute__((vector_size(16)));
  const words factors = {0xD2511F53u, 0, 0xCD9E8D57u, 0}, steps = {0x9E3779B9u, 0, 0xBB67AE85u, 0};
  words keys = {(uint32_t)key, 0, (uint32_t)(key >> 32), 0};
  pairs state = {low, high};
  TEFF_IMPL_UNROLL
  for (int round = 0; round < 10; ++round, keys += steps) {
    const operands products = (operands)__builtin_ia32_pmuludq128((operands)state, (operands)factors);
    state = (pairs)__builtin_ia32_pshufd(products, 0x1B) ^ (state >> 32 ^ (pairs)keys);
  }
  const teff_impl_block block = {(uint32_t)state[0], (uint32_t)(state[0] >> 32), (uint32_t)state[1],
                                 (uint32_t)(state[1] >> 32)};
  return block;
#else
  return teff_impl_philox_block(key, low, high);
#endif
}

/* `since_get` blocks came before this one. No stream is computed ahead twice running, which bounds the waste where
   positions differ. It takes numbers, and need not be inlined, so that draws from other engines stay small. */
TEFF_FUNCTION teff_impl_block teff_impl_philox_pooled_block(uint64_t key, uint64_t low, uint64_t high, uint8_t since_get) {
  static __thread teff_impl_philox_ahead kept[TEFF_IMPL_PHILOX_KEPT];
  if (since_get < TEFF_IMPL_PHILOX_KEPT) {
    teff_impl_philox_ahead *const ahead = &kept[since_get];
    if (__builtin_expect(high - ahead->first >= ahead->streams, 0)) {
      if (high == ahead->previous + 1 && high >> 31 == 0) teff_impl_philox_look_ahead(ahead, key, low, high);
      ahead->previous = high;
    } else if (__builtin_expect(ahead->low == low && ahead->key == key, 1)) {
      return ahead->blocks[high - ahead->first];
    }
  }
  return teff_impl_philox_lone_block(key, low, high);
}
