/* How the algorithms' macros pass an array of keys that may be const. */
#ifndef TEFF_ALGORITHMS_KEYS_H
#define TEFF_ALGORITHMS_KEYS_H

#include <teff/algorithms/types.h>
#include <teff/base/twins.h>

typedef struct {
  const void *start;
  teff_impl_key_type type;
} teff_impl_keys;

TEFF_FUNCTION teff_impl_keys teff_impl_keys_at(const void *start, teff_impl_key_type type) {
  const teff_impl_keys keys = {start, type};
  return keys;
}

/* The unary plus drops const, and would widen a short. */
#define TEFF_IMPL_KEYS(keys)                                                           \
  __extension__({                                                                      \
    TEFF_IMPL_STATIC_ASSERT(sizeof *(keys) >= 4, "keys and cells have 32 or 64 bits"); \
    teff_impl_keys_at(keys, TEFF_IMPL_KEY_TYPE((__typeof__(+*(keys)) *)NULL));         \
  })

#endif
