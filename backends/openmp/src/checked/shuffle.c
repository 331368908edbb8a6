#include "checked.h"

#include <teff/openmp/loop.h>

static uint64_t mix(uint64_t x) {
  x = (x ^ x >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  x = (x ^ x >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  return x ^ x >> 32;
}

/* A Feistel network permutes the numbers of an even width, and repeating it leads back below `count`. */
teff_index teff_impl_shuffled(uint64_t seed, teff_index count, teff_index position) {
  const int half = (65 - __builtin_clzll((uint64_t)count)) / 2;
  const uint64_t mask = (UINT64_C(1) << half) - 1, key = mix(seed);
  uint64_t x = (uint64_t)position;
  do {
    for (uint64_t round = 0; round < 4; round++)
      x = (x & mask) << half | ((x >> half ^ mix(key + (round << 32) + (x & mask))) & mask);
  } while (x >= (uint64_t)count);
  return (teff_index)x;
}
