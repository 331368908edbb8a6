/* For library code: the pointers by which users know streams, graphs and generators. A handle is a number and not an
   address, so a destroyed object is never taken for the one that has its memory now. */
#ifndef TEFF_CORE_HANDLE_H
#define TEFF_CORE_HANDLE_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

typedef enum {
  TEFF_IMPL_HANDLE_STREAM,
  TEFF_IMPL_HANDLE_GRAPH,
  TEFF_IMPL_HANDLE_GENERATOR,
  TEFF_IMPL_HANDLE_EXCHANGE
} teff_impl_handle_kind;

/* A handle that the process has never had, or NULL, with no report, if there is no memory for it. */
void *teff_impl_handle_open(teff_impl_handle_kind kind, void *object);

/* Both give the object, or NULL for anything but an open handle of that kind. The first takes no lock. */
void *teff_impl_handle_find(teff_impl_handle_kind kind, const void *handle);
void *teff_impl_handle_close(teff_impl_handle_kind kind, const void *handle);

TEFF_IMPL_END_C

#endif
