/* Expands one MTGP parameter set from the packed table. */
#include <teff/random/engines/mtgp32.h>

/* Each table of 16 words is stored as its entries 1, 2, 4 and 8, of which the others are sums. */
typedef struct {
  uint8_t pick, left, right;
  uint32_t recursion[4], tempering[4];
} parameter_set;

static const parameter_set sets[TEFF_MTGP32_PARAMETER_SETS] = {
#include "../../tables/mtgp32.inc"
};

static uint32_t table_entry(const uint32_t basis[4], int index) {
  uint32_t sum = 0;
  for (int bit = 0; bit < 4; ++bit) sum ^= index >> bit & 1 ? basis[bit] : 0;
  return sum;
}

void teff_impl_mtgp32_start(teff_engine engine, teff_impl_slot slot) {
  const parameter_set *set = &sets[slot.subsequence];
  for (int i = 0; i < 16; ++i) {
    *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_RECURSION + i) = table_entry(set->recursion, i);
    *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_TEMPERING + i) = table_entry(set->tempering, i);
  }
  *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_SHAPE) = (uint32_t)(set->pick | set->left << 8 | set->right << 16);
  teff_impl_mtgp32_seed(engine, slot);
}
