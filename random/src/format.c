#include "format.h"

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
