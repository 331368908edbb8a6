/* What kernels in device sources have printed. The device lays out the phrases of each line, and the host formats them.
 */
#ifndef TEFF_GPU_LOG_H
#define TEFF_GPU_LOG_H

#include <teff/base/compiler.h>

/* What a kernel sees as stdout and stderr. */
enum { TEFF_IMPL_STDOUT = 1, TEFF_IMPL_STDERR = 2 };

typedef enum {
  TEFF_IMPL_PHRASE_TEXT,
  TEFF_IMPL_PHRASE_INT,
  TEFF_IMPL_PHRASE_LONG,
  TEFF_IMPL_PHRASE_REAL
} teff_impl_phrase_kind;

/* One conversion of a format. A text follows it, with a NUL, and is padded to a multiple of 8 bytes. */
typedef struct {
  uint64_t stream, bits;
  uint32_t bytes; /* with the text */
  int32_t kind, width, precision;
  char conversion[16]; /* which takes the width, the precision, and then the value or the text */
} teff_impl_phrase;

enum { TEFF_IMPL_LOG_BYTES = 8 << 20 };

/* In pinned memory. A phrase of no bytes ends it. */
typedef struct teff_impl_gpu_log {
  uint32_t written, overflowed;
  uint64_t phrases[TEFF_IMPL_LOG_BYTES / 8];
} teff_impl_gpu_log;

#endif
