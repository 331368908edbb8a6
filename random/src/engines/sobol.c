/* Expands one dimension's direction vectors from the packed table, and applies rocRAND's scrambling. */
#include <teff/random/engines/sobol.h>
#include <teff/random/engines/twister.h>

#include <pthread.h>

/* One run of bits, lowest first, from dimension 1 on. A dimension of degree s has its polynomial's s - 1 inner
   coefficients, and then for each j below s the j upper bits of its odd initial number. */
#include "../../tables/sobol.inc"

static uint64_t take_bits(size_t *position, int count) {
  uint64_t value = 0;
  for (int i = 0; i < count; ++i, ++*position) value |= (packed[*position / 64] >> *position % 64 & 1) << i;
  return value;
}

static size_t bits_of_degree(int degree) { return (size_t)((degree - 1) * (degree + 2) / 2); }

/* The 32-bit vectors are the upper halves of these. */
static void expand(size_t dimension, uint64_t vectors[64]) {
  if (dimension == 0) {
    for (int j = 0; j < 64; ++j) vectors[j] = (uint64_t)1 << (63 - j);
    return;
  }
  size_t position = 0, place = dimension - 1;
  int degree = 1;
  for (; place >= dimensions_of_degree[degree]; ++degree) {
    position += dimensions_of_degree[degree] * bits_of_degree(degree);
    place -= dimensions_of_degree[degree];
  }
  position += place * bits_of_degree(degree);

  const uint64_t inner = take_bits(&position, degree - 1);
  for (int j = 0; j < degree; ++j) vectors[j] = (2 * take_bits(&position, j) + 1) << (63 - j);
  for (int j = degree; j < 64; ++j) {
    uint64_t vector = vectors[j - degree] ^ vectors[j - degree] >> degree;
    for (uint64_t rest = inner; rest; rest &= rest - 1) vector ^= vectors[j - degree + 1 + __builtin_ctzll(rest)];
    vectors[j] = vector;
  }
}

/* rocRAND's scrambling constants are the outputs of MT19937 with its default seed. */
static uint32_t constants[2 * TEFF_SOBOL_DIMENSIONS];
static pthread_once_t constants_once = PTHREAD_ONCE_INIT;

static void make_constants(void) {
  teff_impl_twister g;
  teff_impl_twister_init(&g, TEFF_MT19937, 5489, 0);
  for (size_t n = 0; n < sizeof constants / sizeof *constants; ++n)
    constants[n] = (uint32_t)teff_impl_twister_next(&g, TEFF_MT19937);
}

void teff_impl_sobol_start(teff_engine engine, teff_impl_slot slot) {
  const bool scrambled = engine == TEFF_SCRAMBLED_SOBOL32 || engine == TEFF_SCRAMBLED_SOBOL64;
  const size_t dimension = slot.subsequence;
  if (scrambled) pthread_once(&constants_once, make_constants);
  uint64_t vectors[64];
  expand(dimension, vectors);
  if (teff_impl_raw_bits(engine) == 64) {
    teff_impl_slot_write64(slot, 0, 0);
    teff_impl_slot_write64(
        slot, 2, scrambled ? teff_impl_join_words(constants[2 * dimension + 1], constants[2 * dimension]) : 0);
    for (int j = 0; j < 64; ++j) teff_impl_slot_write64(slot, 4 + 2 * j, vectors[j] + (scrambled ? 1280000 : 0));
  } else {
    *teff_impl_slot_word(slot, 0) = 0;
    *teff_impl_slot_word(slot, 1) = scrambled ? constants[dimension] : 0;
    for (int j = 0; j < 32; ++j)
      *teff_impl_slot_word(slot, 2 + j) = (uint32_t)(vectors[j] >> 32) + (scrambled ? 640000 : 0);
  }
}
