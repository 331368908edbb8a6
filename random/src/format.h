/* What stored formats are made of: little-endian integers, checksums and headers. */
#ifndef TEFF_RANDOM_FORMAT_H
#define TEFF_RANDOM_FORMAT_H

#include <teff/core/error.h>

static inline uint32_t read32(const uint8_t *p) {
  return (uint32_t)p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

static inline uint64_t read64(const uint8_t *p) { return read32(p) | (uint64_t)read32(p + 4) << 32; }

static inline void write32(uint8_t *p, uint32_t value) {
  for (int i = 0; i < 4; ++i) p[i] = (uint8_t)(value >> 8 * i);
}

static inline void write64(uint8_t *p, uint64_t value) {
  write32(p, (uint32_t)value);
  write32(p + 4, (uint32_t)(value >> 32));
}

/* The CRC-32 of zlib and gzip. */
uint32_t teff_impl_crc32(const uint8_t *data, size_t bytes);

/* A header starts with 8 bytes of magic and 4 of version, and ends with the CRC-32 of the rest. */
typedef struct {
  const char *what, *magic;
  uint32_t version;
  size_t header_bytes;
} teff_impl_format;

/* Writes those three, once the fields between them are set. */
void teff_impl_seal_header(teff_impl_format format, uint8_t *header);

/* `who` starts an error message. */
teff_status teff_impl_check_header(const char *who, teff_impl_format format, const uint8_t *header, size_t bytes);

#endif
