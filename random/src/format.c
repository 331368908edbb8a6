#include "format.h"

#include <inttypes.h>
#include <string.h>

#include <pthread.h>

/* remainders[k][b] is that of the byte b followed by k zero bytes, so that eight bytes take one step. */
static uint32_t remainders[8][256];
static pthread_once_t remainders_once = PTHREAD_ONCE_INIT;

static void make_remainders(void) {
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t r = byte;
    for (int k = 0; k < 8; ++k) {
      for (int bit = 0; bit < 8; ++bit) r = r >> 1 ^ (r & 1 ? 0xEDB88320 : 0);
      remainders[k][byte] = r;
    }
  }
}

uint32_t teff_impl_crc32(const uint8_t *data, size_t bytes) {
  pthread_once(&remainders_once, make_remainders);
  uint32_t crc = UINT32_MAX;
  for (; bytes >= 8; data += 8, bytes -= 8) {
    const uint64_t word = read64(data) ^ crc;
    crc = 0;
    for (int i = 0; i < 8; ++i) crc ^= remainders[7 - i][word >> 8 * i & 0xFF];
  }
  for (; bytes; ++data, --bytes) crc = crc >> 8 ^ remainders[0][(crc ^ *data) & 0xFF];
  return ~crc;
}

enum { MAGIC_BYTES = 8, CRC_BYTES = 4 };

void teff_impl_seal_header(teff_impl_format format, uint8_t *header) {
  const size_t covered = format.header_bytes - CRC_BYTES;
  memcpy(header, format.magic, MAGIC_BYTES);
  write32(header + MAGIC_BYTES, format.version);
  write32(header + covered, teff_impl_crc32(header, covered));
}

/* The version is read before the checksum, because a later version may move that. */
teff_status teff_impl_check_header(const char *who, teff_impl_format format, const uint8_t *header, size_t bytes) {
  const size_t covered = format.header_bytes - CRC_BYTES;
  if (!header) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the buffer is NULL", who);
  if (memcmp(header, format.magic, bytes < MAGIC_BYTES ? bytes : MAGIC_BYTES) != 0)
    return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the buffer is not a %s checkpoint", who, format.what);
  if (bytes < format.header_bytes)
    return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the checkpoint is truncated: %zu bytes are less than a header", who,
                           bytes);
  if (read32(header + MAGIC_BYTES) != format.version)
    return teff_impl_error(TEFF_ERROR_FORMAT,
                           "%s: the checkpoint has version %" PRIu32 ", and this Teff reads version %" PRIu32, who,
                           read32(header + MAGIC_BYTES), format.version);
  if (read32(header + covered) != teff_impl_crc32(header, covered))
    return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the checkpoint is damaged: its header's checksum is wrong", who);
  return TEFF_OK;
}
