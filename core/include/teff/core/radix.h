/* For backend authors: the stable sort that a backend supplies, and on which teff_sort is built. */
#ifndef TEFF_CORE_RADIX_H
#define TEFF_CORE_RADIX_H

#include <teff/core/context.h>

TEFF_IMPL_BEGIN_C

#define TEFF_IMPL_RADIX_MAX_COUNT ((teff_index)1 << 31)

/* Floating-point keys go in teff_sort's order. */
typedef enum { TEFF_IMPL_RADIX_UNSIGNED, TEFF_IMPL_RADIX_SIGNED, TEFF_IMPL_RADIX_FLOATING } teff_impl_radix_kind;

typedef struct {
  teff_impl_radix_kind kind;
  size_t key_bytes;   /* 4 or 8 */
  size_t value_bytes; /* 0, 4 or 8, to which the values are aligned */
} teff_impl_radix_form;

/* Every backend takes unsigned keys, alone and with values of 4 bytes. */
bool teff_impl_backend_radix_takes(teff_impl_radix_form form);

/* All pointers are to device memory. The spare arrays are as long as the others, and are overwritten. */
typedef struct {
  teff_impl_radix_form form;
  uint32_t count; /* 1 to TEFF_IMPL_RADIX_MAX_COUNT */
  void *keys, *spare_keys;
  void *values, *spare_values;
  void *temporary;
  size_t temporary_bytes;
} teff_impl_radix_job;

/* Sorts `keys` and `values`, allocates nothing, and need not wait. If `temporary` is NULL it only
   sets `temporary_bytes`, and looks at no other pointer. */
teff_status teff_impl_backend_radix_sort(const char *call, teff_impl_radix_job *job, teff_impl_stream *stream);

TEFF_IMPL_END_C

#endif
