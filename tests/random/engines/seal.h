/* Makes an edited checkpoint's checksums right again, with a CRC-32 that owes nothing to the library's. */
#ifndef TEFF_TESTS_ENGINES_SEAL_H
#define TEFF_TESTS_ENGINES_SEAL_H

#include <teff/random.h>

static inline void put_little_endian(uint8_t *at, uint64_t value, int bytes) {
  for (int i = 0; i < bytes; ++i) at[i] = (uint8_t)(value >> 8 * i);
}

static inline uint32_t bitwise_crc32(const uint8_t *data, size_t bytes) {
  uint32_t crc = UINT32_MAX;
  for (size_t bit = 0; bit < 8 * bytes; ++bit)
    crc = crc >> 1 ^ ((crc ^ (uint32_t)data[bit / 8] >> bit % 8) & 1) * 0xEDB88320u;
  return ~crc;
}

static inline void seal(uint8_t *checkpoint, size_t bytes) {
  put_little_endian(checkpoint + 44, bitwise_crc32(checkpoint + TEFF_POOL_HEADER_BYTES, bytes - TEFF_POOL_HEADER_BYTES),
                    4);
  put_little_endian(checkpoint + 48, bitwise_crc32(checkpoint, 48), 4);
}

#endif
