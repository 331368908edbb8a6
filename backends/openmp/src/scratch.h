/* The scratch memory of a reduction, a scan or a league. */
#ifndef TEFF_OPENMP_SCRATCH_H
#define TEFF_OPENMP_SCRATCH_H

#include <teff/core/box.h>
#include <teff/core/loan.h>

enum { TEFF_IMPL_SCRATCH_ALIGNMENT = 1024 };

/* Regions of scratch start on multiples of this, as adjacent cache lines are fetched in pairs. A value's alignment is
   at most its size, so larger ones need more. */
static inline size_t teff_impl_scratch_round(size_t bytes, size_t value_size) {
  return teff_impl_round_up(bytes, value_size <= 128 ? 128 : TEFF_IMPL_SCRATCH_ALIGNMENT);
}

/* Room that the planner's caller has at hand, which spares a short launch the pool's lock, or else a loan. */
typedef struct teff_impl_room {
  teff_impl_stream *stream;
  char *near;
  size_t near_bytes;
  teff_impl_loan *loan;
} teff_impl_room;

static inline teff_status teff_impl_scratch(const teff_impl_launch *launch, teff_impl_room *room, size_t bytes,
                                            char **memory) {
  char *start = room->near;
  bytes += TEFF_IMPL_SCRATCH_ALIGNMENT;
  if (bytes > room->near_bytes) {
    const teff_status status = teff_impl_borrow(launch->call, bytes, TEFF_DEVICE, room->stream, &room->loan);
    if (status) return status;
    start = room->loan->memory;
  }
  *memory = start + -(uintptr_t)start % TEFF_IMPL_SCRATCH_ALIGNMENT;
  return TEFF_OK;
}

#endif
