/* Changing the layout of numbers in host memory, with SIMD registers. */
#ifndef TEFF_CORE_SRC_TRANSPOSE_H
#define TEFF_CORE_SRC_TRANSPOSE_H

#include <teff/core/box.h>
#include <teff/core/move.h>

/* A move as a plane at each point of the remaining axes. `along` is the axis of the destination's inner loop. */
typedef struct {
  teff_impl_move outer;
  teff_impl_axis across, along;
} teff_impl_planes_of_move;

static inline teff_index teff_impl_share_begin(teff_index units, int share, int shares) {
  return share * (units / shares) + teff_impl_lesser(share, units % shares);
}

/* Moves both sides from the first plane to the one with this number. */
static inline void teff_impl_go_to_plane(const teff_impl_move *outer, teff_index number, char **to, const char **from) {
  for (int d = outer->rank - 1; d >= 0; d--) {
    const teff_impl_axis axis = outer->axis[d];
    *to += number % axis.extent * axis.to;
    *from += number % axis.extent * axis.from;
    number /= axis.extent;
  }
}

/* A copy whose stores pass the caches by, on an x86. Other threads see them after the second call. */
void teff_impl_stream_bytes(char *to, const char *from, teff_index bytes);
void teff_impl_end_streaming(void);

/* The same for a source that is not in the caches. It fetches what lies `ahead` bytes further on. */
void teff_impl_stream_cold_bytes(char *to, const char *from, teff_index bytes, teff_index ahead);

/* Does one of `shares` parts, or else nothing and is false: both sides must be dense, in runs of 1, 2, 4, 8 or 16
   bytes, and the CPU an x86. If `streams`, the stores pass the caches by. */
bool teff_impl_transpose(const teff_impl_planes_of_move *planes, bool streams, int share, int shares);

#endif
