/* The counter-based engines. */

enum { PHILOX_BATCH = WAYS * BLOCKS };
_Static_assert(PHILOX_BATCH % 4 == 0 && 16 * PHILOX_BATCH <= MARGIN_BYTES, "a batch has whole chunks, and fits");
_Static_assert(TEFF_IMPL_PHILOX_AHEAD % PHILOX_BATCH == 0, "blocks that are computed ahead have no margin");

typedef struct {
  block_words x, y, z, w;
} philox_blocks;

/* Also copies or fetches as many lines of the backlog as it makes. */
TEFF_IMPL_INLINE void philox_batch(uint64_t seed, philox_blocks c[WAYS], word32 *raw, backlog *owed) {
  TEFF_IMPL_UNROLL
  for (uint32_t round = 0; round < 10; ++round) {
    const block_words k0 = same_words((uint32_t)seed + round * 0x9E3779B9u);
    const block_words k1 = same_words((uint32_t)(seed >> 32) + round * 0xBB67AE85u);
    TEFF_IMPL_UNROLL
    for (size_t way = 0; way < WAYS; ++way) {
      block_words a_high, a_low, b_high, b_low;
      multiply(c[way].x, 0xD2511F53u, &a_high, &a_low);
      multiply(c[way].z, 0xCD9E8D57u, &b_high, &b_low);
      if (round < 9)
        c[way] = (philox_blocks){b_high ^ (c[way].y ^ k0), b_low, a_high ^ (c[way].w ^ k1), a_low};
      else
        c[way] = (philox_blocks){mix_last(b_high, c[way].y, k0), b_low, mix_last(a_high, c[way].w, k1), a_low};
    }
  }
  TEFF_IMPL_UNROLL
  for (size_t way = 0; way < WAYS; ++way) store_blocks(raw + 4 * way * BLOCKS, c[way].x, c[way].y, c[way].z, c[way].w);
  copy_lines(owed, 16 * PHILOX_BATCH / LINE_BYTES);
  if (!owed->wanted) return;
  TEFF_IMPL_UNROLL
  for (size_t line = 0; line < 16 * PHILOX_BATCH / LINE_BYTES; ++line, owed->wanted += LINE_BYTES)
    __builtin_prefetch(owed->wanted, 1);
}

/* Only the counter's first word may change, which leaves much of the first three rounds outside the loop. */
LOOP philox_along(uint64_t seed, uint64_t block, size_t blocks, word32 *raw, backlog *owed) {
  static const uint32_t ramp[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  block_words x = load_words(ramp) + same_words((uint32_t)block);
  backlog own = *owed;
  for (size_t done = 0; done < blocks; done += PHILOX_BATCH) {
    philox_blocks c[WAYS];
    TEFF_IMPL_UNROLL
    for (size_t way = 0; way < WAYS; ++way, x += same_words(BLOCKS))
      c[way] = (philox_blocks){x, same_words((uint32_t)(block >> 32)), same_words(0), same_words(0)};
    philox_batch(seed, c, raw + 4 * done, &own);
  }
  *owed = own;
}

LOOP count_across(uint64_t seed, uint64_t quad, uint32_t width, uint32_t lane, size_t lanes, void *raw, backlog *owed) {
  backlog own = *owed;
  const int shift = __builtin_ctz(width);
  uint32_t x[PHILOX_BATCH], y[PHILOX_BATCH], z[PHILOX_BATCH];
  for (uint32_t i = 0; i < PHILOX_BATCH; ++i) {
    x[i] = (uint32_t)quad + (i & (width - 1));
    y[i] = (uint32_t)(quad >> 32) + (x[i] < (uint32_t)quad);
    z[i] = lane + (i >> shift);
  }
  for (size_t done = 0; done < lanes * width; done += PHILOX_BATCH) {
    philox_blocks c[WAYS];
    TEFF_IMPL_UNROLL
    for (size_t way = 0; way < WAYS; ++way)
      c[way] = (philox_blocks){load_words(x + way * BLOCKS), load_words(y + way * BLOCKS),
                               load_words(z + way * BLOCKS) + same_words((uint32_t)(done >> shift)), same_words(0)};
    philox_batch(seed, c, (word32 *)raw + 4 * done, &own);
  }
  *owed = own;
}

TEFF_IMPL_INLINE void threefry(teff_engine engine, uint64_t seed, uint64_t quad, size_t quads, void *raw) {
  const size_t size = teff_impl_threefry_words(engine), blocks = (quads * 4 / size + 15) / 16 * 16;
  const uint64_t first = quad * (4 / size);
  for (size_t i = 0; i < blocks; ++i) {
    teff_impl_threefry g = {seed, 0, first + i, size == 2 ? quad >> 63 : 0, {0, 0, 0, 0}, 0};
    teff_impl_threefry_refill(&g, engine);
    const uint64_t outputs[4] = {g.queue.x, g.queue.y, g.queue.z, g.queue.w};
    TEFF_IMPL_UNROLL
    for (size_t k = 0; k < size; ++k) {
      if (teff_impl_raw_bits(engine) == 64)
        ((word64 *)raw)[i * size + k] = outputs[k];
      else
        ((word32 *)raw)[i * size + k] = (uint32_t)outputs[k];
    }
  }
}

static void count_along(teff_engine engine, uint64_t seed, uint64_t quad, size_t quads, void *raw, backlog *owed) {
  switch (engine) {
  case TEFF_THREEFRY2X32_20: threefry(TEFF_THREEFRY2X32_20, seed, quad, quads, raw); break;
  case TEFF_THREEFRY2X64_20: threefry(TEFF_THREEFRY2X64_20, seed, quad, quads, raw); break;
  case TEFF_THREEFRY4X32_20: threefry(TEFF_THREEFRY4X32_20, seed, quad, quads, raw); break;
  case TEFF_THREEFRY4X64_20: threefry(TEFF_THREEFRY4X64_20, seed, quad, quads, raw); break;
  case TEFF_THREEFRY4X32_20_ROCRAND: threefry(TEFF_THREEFRY4X32_20_ROCRAND, seed, quad, quads, raw); break;
  case TEFF_THREEFRY4X64_20_ROCRAND: threefry(TEFF_THREEFRY4X64_20_ROCRAND, seed, quad, quads, raw); break;
  default: {
    const uint64_t before_carry = ((uint64_t)1 << 32) - (uint32_t)quad;
    philox_along(seed, quad, quads, raw, owed);
    if (before_carry < quads)
      philox_along(seed, quad + before_carry, quads - before_carry, (word32 *)raw + 4 * before_carry, owed);
  }
  }
}
