/* The counter-based engines. */

enum { PHILOX_BATCH = WAYS * BLOCKS, BATCH_LINES = 16 * PHILOX_BATCH / LINE_BYTES };
_Static_assert(PHILOX_BATCH % 4 == 0 && 16 * PHILOX_BATCH <= MARGIN_BYTES, "a batch has whole chunks, and fits");

typedef struct {
  block_words x, y, z, w;
} philox_blocks;

TEFF_IMPL_INLINE void philox_round(uint64_t seed, uint32_t round, philox_blocks c[WAYS]) {
  const block_words k0 = same_words((uint32_t)seed + round * 0x9E3779B9u);
  const block_words k1 = same_words((uint32_t)(seed >> 32) + round * 0xBB67AE85u);
  TEFF_IMPL_UNROLL
  for (int way = 0; way < WAYS; ++way) {
    block_words a_high, a_low, b_high, b_low;
    multiply(c[way].x, 0xD2511F53u, &a_high, &a_low);
    multiply(c[way].z, 0xCD9E8D57u, &b_high, &b_low);
    if (round < 9)
      c[way] = (philox_blocks){b_high ^ (c[way].y ^ k0), b_low, a_high ^ (c[way].w ^ k1), a_low};
    else
      c[way] = (philox_blocks){mix_last(b_high, c[way].y, k0), b_low, mix_last(a_high, c[way].w, k1), a_low};
  }
}

TEFF_IMPL_INLINE void philox_batch(uint64_t seed, philox_blocks c[WAYS], word32 *raw) {
  TEFF_IMPL_UNROLL
  for (uint32_t round = 0; round < 10; ++round) philox_round(seed, round, c);
  TEFF_IMPL_UNROLL
  for (size_t way = 0; way < WAYS; ++way) store_blocks(raw + 4 * way * BLOCKS, c[way].x, c[way].y, c[way].z, c[way].w);
}

TEFF_IMPL_INLINE block_words first_counters(uint64_t block) {
  static const uint32_t ramp[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load_words(ramp) + same_words((uint32_t)block);
}

/* Only the counter's first word changes, which leaves much of the first three rounds outside the caller's loop. */
TEFF_IMPL_INLINE void next_counters(block_words *x, uint64_t block, philox_blocks c[WAYS]) {
  TEFF_IMPL_UNROLL
  for (int way = 0; way < WAYS; ++way, *x += same_words(BLOCKS))
    c[way] = (philox_blocks){*x, same_words((uint32_t)(block >> 32)), same_words(0), same_words(0)};
}

/* Uniforms cost so little that a pass of their own would show. Any other kind leaves the outputs raw. */
TEFF_IMPL_INLINE void convert_batch(fill_kind kind, word32 *batch) {
  if (kind == FILL_UNIFORM_F32) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 4 * PHILOX_BATCH; ++i) batch[i] = teff_f32_as_u32(teff_uniform_f32_from_u32(batch[i]));
  } else if (kind == FILL_UNIFORM_F64) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 2 * PHILOX_BATCH; ++i) ((word64 *)batch)[i] = pair_double(((word64 *)batch)[i]);
  }
}

LOOP philox_along(uint64_t seed, uint64_t block, size_t blocks, fill_kind kind, word32 *raw, backlog *owed) {
  backlog own = *owed;
  block_words x = first_counters(block);
  for (size_t done = 0; done < blocks; done += PHILOX_BATCH) {
    philox_blocks c[WAYS];
    next_counters(&x, block, c);
    philox_batch(seed, c, raw + 4 * done);
    convert_batch(kind, raw + 4 * done);
    copy_lines(&own, BATCH_LINES);
  }
  *owed = own;
}

/* A batch on its way to being normal doubles. Each part of it is one vector. */
typedef struct {
  _Alignas(LINE_BYTES) uint64_t radius[PHILOX_BATCH];
  uint64_t angle[PHILOX_BATCH];
  double squared[PHILOX_BATCH];
} normal_batch;

#ifdef __clang__
#define ONE_VECTOR _Pragma("clang loop vectorize(assume_safety) unroll(disable)")
#else
#define ONE_VECTOR _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif

TEFF_IMPL_INLINE void take_logarithms(normal_batch *b, size_t way) {
  ONE_VECTOR
  for (size_t i = 0; i < BLOCKS; ++i)
    b->squared[way * BLOCKS + i] = teff_impl_radius_squared_f64(teff_impl_open_unit(b->radius[way * BLOCKS + i]));
}

TEFF_IMPL_INLINE void finish_normals(const normal_batch *b, size_t way, const fill_parameters *p, word64 *values) {
  ONE_VECTOR
  for (size_t i = 0; i < BLOCKS; ++i) {
    const teff_f64x2 pair = teff_impl_point_on_circle_f64(b->squared[way * BLOCKS + i], b->angle[way * BLOCKS + i]);
    values[2 * (way * BLOCKS + i)] = shape_f64(FILL_NORMAL_F64, p, pair.x);
    values[2 * (way * BLOCKS + i) + 1] = shape_f64(FILL_NORMAL_F64, p, pair.y);
  }
}

/* Dividing and taking roots would leave the other units idle, so each batch is converted between the rounds of the
   next. */
LOOP philox_normals(const fill_job *job, uint64_t quad, size_t quads, void *values, backlog *owed) {
  const fill_parameters parameters = job->parameters;
  const uint64_t seed = job->seed;
  normal_batch last;
  philox_along(seed, quad, PHILOX_BATCH, FILL_NONE, values, owed);
  for (size_t i = 0; i < PHILOX_BATCH; ++i) {
    last.radius[i] = ((word64 *)values)[2 * i];
    last.angle[i] = ((word64 *)values)[2 * i + 1];
  }
  backlog own = *owed;
  block_words x = first_counters(quad + PHILOX_BATCH);
  size_t done = PHILOX_BATCH;
  for (; done < quads; done += PHILOX_BATCH) {
    philox_blocks c[WAYS];
    next_counters(&x, quad, c);
    TEFF_IMPL_UNROLL
    for (uint32_t round = 0; round < 10; ++round) {
      philox_round(seed, round, c);

      if (round % 2 == 0 && round / 2 < WAYS) take_logarithms(&last, round / 2);
      if (round % 2 == 1 && round >= 3 && (round - 3) / 2 < WAYS)
        finish_normals(&last, (round - 3) / 2, &parameters, (word64 *)values + 2 * (done - PHILOX_BATCH));
    }
    TEFF_IMPL_UNROLL
    for (size_t way = 0; way < WAYS; ++way) {
      store_pairs(last.radius + way * BLOCKS, c[way].x, c[way].y);
      store_pairs(last.angle + way * BLOCKS, c[way].z, c[way].w);
    }
    copy_lines(&own, BATCH_LINES);
  }
  for (size_t way = 0; way < WAYS; ++way) take_logarithms(&last, way);
  for (size_t way = 0; way < WAYS; ++way)
    finish_normals(&last, way, &parameters, (word64 *)values + 2 * (done - PHILOX_BATCH));
  *owed = own;
}

static bool philox_values(const fill_job *job, uint64_t quad, size_t quads, void *values, backlog *owed) {
  if (job->kind == FILL_NORMAL_F64 && BLOCKS > 1)
    philox_normals(job, quad, quads, values, owed);
  else if (job->kind <= FILL_U64 || job->kind == FILL_UNIFORM_F32 || job->kind == FILL_UNIFORM_F64)
    philox_along(job->seed, quad, quads, job->kind, values, owed);
  else
    return false;
  return true;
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
    philox_batch(seed, c, (word32 *)raw + 4 * done);
    copy_lines(&own, BATCH_LINES);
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
    philox_along(seed, quad, quads, FILL_NONE, raw, owed);
    if (before_carry < quads)
      philox_along(seed, quad + before_carry, quads - before_carry, FILL_NONE, (word32 *)raw + 4 * before_carry, owed);
  }
  }
}
