/* Version 1 of the pool checkpoint: a header, then a record for each stream. A record is the part of a slot that
   changes, so the layout of slots is frozen with it. */
#ifndef TEFF_RANDOM_SRC_POOL_FORMAT_H
#define TEFF_RANDOM_SRC_POOL_FORMAT_H

#include "format.h"
#include "pool_storage.h"

#include <teff/random/checkpoint.h>

/* Where the header's fields start, after the magic and the version. */
enum { AT_ENGINE = 12, AT_SEED = 16, AT_BEGIN = 24, AT_END = 32, AT_RECORD_BYTES = 40, AT_RECORDS_CRC = 44 };

static const teff_impl_format format = {"pool", "TEFFPOOL", 1, TEFF_POOL_HEADER_BYTES};

static inline size_t record_bytes(teff_engine engine) { return 4 * (size_t)teff_impl_pooling_of(engine).saved_words; }

#endif
