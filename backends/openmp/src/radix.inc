/* The part of radix.c that depends on KEY_BITS. */
#define SIZED(name) TEFF_IMPL_CAT(name##_, KEY_BITS)
#define KEY SIZED(radix_key)
#define ARRAYS SIZED(radix_arrays)

typedef TEFF_IMPL_CAT(TEFF_IMPL_CAT(uint, KEY_BITS), _t) __attribute__((may_alias)) KEY;

typedef struct {
  KEY *keys[2];
  radix_value *values[2]; /* NULL without values */
  KEY flip;               /* the sign bit of signed keys */
} ARRAYS;

/* The bits in which some key differs from `other`. */
static KEY SIZED(differences)(const ARRAYS *arrays, stretch part, KEY other) {
  const KEY *const keys = arrays->keys[part.side] + part.first;
  KEY bits = 0;
  for (size_t i = 0; i < part.count; i++) bits |= keys[i] ^ other;
  return bits;
}

static void SIZED(count_digits)(const ARRAYS *arrays, stretch part, digit_field field, uint32_t *counts) {
  const KEY *const keys = arrays->keys[part.side] + part.first;
  const KEY flip = arrays->flip, mask = ((KEY)1 << field.bits) - 1;
  memset(counts, 0, sizeof *counts << field.bits);
  for (size_t i = 0; i < part.count; i++) counts[(keys[i] ^ flip) >> field.shift & mask]++;
}

/* Moves the items to their digits' places on the other side. */
static void SIZED(scatter)(const ARRAYS *arrays, stretch part, digit_field field, uint32_t *places) {
  const KEY *const keys = arrays->keys[part.side];
  const radix_value *const values = arrays->values[part.side];
  KEY *const new_keys = arrays->keys[!part.side];
  radix_value *const new_values = arrays->values[!part.side];
  const KEY flip = arrays->flip, mask = ((KEY)1 << field.bits) - 1;
  for (size_t i = part.first; i < (size_t)part.first + part.count; i++) {
    const KEY key = keys[i];
    const uint32_t place = places[(key ^ flip) >> field.shift & mask]++;
    new_keys[place] = key;
    if (values) new_values[place] = values[i];
  }
}

static void SIZED(bring_home)(const ARRAYS *arrays, stretch part) {
  if (part.side == 0) return;
  memcpy(arrays->keys[0] + part.first, arrays->keys[1] + part.first, part.count * sizeof(KEY));
  if (arrays->values[0])
    memcpy(arrays->values[0] + part.first, arrays->values[1] + part.first, part.count * sizeof(radix_value));
}

static void SIZED(sort_by_insertion)(const ARRAYS *arrays, uint32_t first, uint32_t count) {
  KEY *const keys = arrays->keys[0];
  radix_value *const values = arrays->values[0];
  const KEY flip = arrays->flip;
  for (uint32_t i = first + 1; i < first + count; i++) {
    const KEY key = keys[i];
    const radix_value value = values ? values[i] : 0;
    uint32_t place = i;
    for (; place > first && (key ^ flip) < (keys[place - 1] ^ flip); place--) {
      keys[place] = keys[place - 1];
      if (values) values[place] = values[place - 1];
    }
    keys[place] = key;
    if (values) values[place] = value;
  }
}

/* Sorts by as many leading bits as tell most keys apart, leaves the items on side 0, and returns how many low bits it
   has ignored. It is not inlined, to keep the counters out of its caller's recursion. */
static __attribute__((noinline)) int SIZED(sort_leading_bits)(const ARRAYS *arrays, stretch part) {
  const int length = bit_length(SIZED(differences)(arrays, part, arrays->keys[part.side][part.first]));
  const int count_bits = bit_length(part.count), width = lesser(DIGIT_BITS, count_bits);
  const int passes = (lesser(length, count_bits + SURPLUS_BITS) + width - 1) / width;
  const int ignored = length - lesser(length, passes * width);
  for (int left = passes, shift = ignored; left > 0; left--) {
    const digit_field field = {shift, (length - shift) / left};
    digit_counts places;
    SIZED(count_digits)(arrays, part, field, places);
    place_digits(&places, 1, field.bits, part.first);
    SIZED(scatter)(arrays, part, field, places);
    part.side = !part.side;
    shift += field.bits;
  }
  SIZED(bring_home)(arrays, part);
  return ignored;
}

static void SIZED(sort_alone)(const ARRAYS *arrays, stretch part) {
  if (part.count <= INSERTION_COUNT) {
    SIZED(bring_home)(arrays, part);
    SIZED(sort_by_insertion)(arrays, part.first, part.count);
    return;
  }
  const int ignored = SIZED(sort_leading_bits)(arrays, part);
  if (ignored == 0) return;
  const KEY *const keys = arrays->keys[0];
  for (uint32_t first = part.first, end = first + part.count, last; first < end; first = last) {
    last = first + 1;
    while (last < end && (keys[last] ^ keys[first]) >> ignored == 0) last++;
    if (last - first > 1) SIZED(sort_alone)(arrays, (stretch){first, last - first, 0});
  }
}

static void SIZED(sort_together)(const ARRAYS *arrays, stretch whole, digit_counts *rows, int threads) {
  const KEY some_key = arrays->keys[whole.side][whole.first];
  uint64_t differences = 0;
#pragma omp parallel num_threads(threads) reduction(| : differences)
  TEFF_IMPL_AS_DEVICE { differences |= SIZED(differences)(arrays, share_of(whole), some_key); }
  if (differences == 0) {
#pragma omp parallel num_threads(threads)
    TEFF_IMPL_AS_DEVICE { SIZED(bring_home)(arrays, share_of(whole)); }
    return;
  }

  const int length = bit_length(differences), wanted = bit_length(whole.count) - BUCKET_BITS;
  const int bits = lesser(lesser(length, DIGIT_BITS), wanted > MIN_SPLIT_BITS ? wanted : MIN_SPLIT_BITS);
  const digit_field field = {length - bits, bits};
  uint32_t starts[DIGITS + 1];
#pragma omp parallel num_threads(threads)
  TEFF_IMPL_AS_DEVICE {
    SIZED(count_digits)(arrays, share_of(whole), field, rows[omp_get_thread_num()]);
#pragma omp barrier
#pragma omp single
    {
      place_digits(rows, omp_get_num_threads(), bits, whole.first);
      memcpy(starts, rows[0], sizeof *starts << bits);
      starts[1 << bits] = whole.first + whole.count;
    }
    SIZED(scatter)(arrays, share_of(whole), field, rows[omp_get_thread_num()]);
#pragma omp barrier
#pragma omp for schedule(dynamic) nowait
    for (int digit = 0; digit < 1 << bits; digit++) {
      const stretch bucket = {starts[digit], starts[digit + 1] - starts[digit], !whole.side};
      if (bucket.count <= SERIAL_COUNT) SIZED(sort_alone)(arrays, bucket);
    }
  }
  for (int digit = 0; digit < 1 << bits; digit++) {
    const stretch bucket = {starts[digit], starts[digit + 1] - starts[digit], !whole.side};
    if (bucket.count > SERIAL_COUNT) SIZED(sort_together)(arrays, bucket, rows, threads);
  }
}

static void SIZED(sort_job)(const teff_impl_radix_job *job) {
  const bool pairs = job->form.value_bytes > 0;
  const ARRAYS arrays = {{job->keys, job->spare_keys},
                         {pairs ? job->values : NULL, pairs ? job->spare_values : NULL},
                         (KEY)(job->form.kind == TEFF_IMPL_RADIX_SIGNED) << (KEY_BITS - 1)};
  const stretch whole = {0, job->count, 0};
  if (job->count <= SERIAL_COUNT)
    SIZED(sort_alone)(&arrays, whole);
  else
    SIZED(sort_together)(&arrays, whole, job->temporary, (int)(job->temporary_bytes / sizeof(digit_counts)));
}

#undef ARRAYS
#undef KEY
#undef SIZED
