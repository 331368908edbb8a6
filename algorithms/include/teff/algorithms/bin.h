/* Binning items by cell. Host-only files may call it. */
#ifndef TEFF_ALGORITHMS_BIN_H
#define TEFF_ALGORITHMS_BIN_H

#include <teff/algorithms/keys.h>
#include <teff/core/stream.h>

/* Item i of `count` lies in cells[i], an integer of 32 or 64 bits in [0, cell_count). Cell c then has counts[c] items,
   which are order[offsets[c]] up to but not including order[offsets[c + 1]], ascending. The outputs are device arrays
   of teff_index, and any may be NULL. The first form waits; the second reports a bad cell at the next wait. */
#define teff_bin(cells, count, cell_count, counts, offsets, order) \
  TEFF_IMPL_BIN(cells, count, cell_count, counts, offsets, order, true, NULL)
#define teff_bin_async(cells, count, cell_count, counts, offsets, order, stream) \
  TEFF_IMPL_BIN(cells, count, cell_count, counts, offsets, order, false, stream)

#define TEFF_IMPL_BIN(cells, count, cell_count, counts, offsets, order, wait, stream)                            \
  __extension__({                                                                                                \
    TEFF_IMPL_STATIC_ASSERT(sizeof(__typeof__(*(cells) % 2)) <= 8, "cells are integers");                        \
    teff_impl_bin(TEFF_IMPL_KEYS(cells), count, cell_count, TEFF_IMPL_AS_i64(counts), TEFF_IMPL_AS_i64(offsets), \
                  TEFF_IMPL_AS_i64(order), wait, stream);                                                        \
  })

TEFF_IMPL_BEGIN_C
teff_status teff_impl_bin(teff_impl_keys cells, teff_index count, teff_index cell_count, teff_index *counts,
                          teff_index *offsets, teff_index *order, bool wait, teff_stream *stream);
TEFF_IMPL_END_C

#endif
