/* For components: copying a view to and from a dense buffer, without waiting. */
#ifndef TEFF_CORE_PACK_H
#define TEFF_CORE_PACK_H

#include <teff/core/context.h>
#include <teff/core/view.h>

TEFF_IMPL_BEGIN_C

/* A view of any type that has been checked. */
typedef struct {
  char *data;
  teff_space space;
  int device; /* as an allocation's */
  int rank;
  size_t size, bytes;                                                /* of an element, and of them all */
  teff_index extent[TEFF_IMPL_MAX_RANK], stride[TEFF_IMPL_MAX_RANK]; /* strides in bytes */
  teff_layout order; /* the nearer to its own; TEFF_LAYOUT_RIGHT if the two are the same */
  bool dense;        /* it is its own buffer, in that order */
} teff_impl_packable;

teff_status teff_impl_make_packable(const char *call, teff_impl_view_ref view, bool destination,
                                    teff_impl_packable *packable);

/* The buffer has `bytes`, which are not 0, and is no part of the view. */
teff_status teff_impl_pack(const char *call, const teff_impl_packable *view, void *buffer, teff_space space,
                           teff_impl_stream *stream);
teff_status teff_impl_unpack(const char *call, const teff_impl_packable *view, const void *buffer, teff_space space,
                             teff_layout order, teff_impl_stream *stream);

TEFF_IMPL_END_C

#endif
