/* The sort that Teff's is timed against. */
#ifndef TEFF_BENCHMARKS_SORT_PEER_H
#define TEFF_BENCHMARKS_SORT_PEER_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

typedef enum { KEY_U32, KEY_I32, KEY_F32, KEY_U64, KEY_I64, KEY_F64 } key_type;

typedef struct {
  key_type type;
  size_t value_bytes; /* 0, or else 4 or 8 with KEY_U32 */
  int count;
  void *keys, *values;
  void *spare_keys, *spare_values, *temporary; /* for the peer; each holds `count` times 8 bytes */
  void *stream;                                /* Teff's default one */
} sort_job;

void peer_sort(void *job);

TEFF_IMPL_END_C

#endif
