/* A reduction cuts its flattened box into rows of equal length, and a thread walks down one column of them. */
#ifndef TEFF_GPU_ROWS_H
#define TEFF_GPU_ROWS_H

#include <teff/gpu/launcher.h>

/* An item's distance from the box's corner. */
typedef struct {
  teff_index i, j, k;
} teff_impl_gpu_place;

/* Moves one digit of a mixed-radix index on by `step`, and gives the carry. */
TEFF_KERNEL bool teff_impl_advance(teff_index *digit, int step, teff_index radix) {
  *digit += step;
  const bool carry = *digit >= radix;
  if (carry) *digit -= radix;
  return carry;
}

/* A GPU divides 32-bit numbers several times faster. */
TEFF_KERNEL teff_index teff_impl_divide(teff_index *number, teff_index radix) {
  const teff_index quotient = (*number | radix) >> 32 ? *number / radix : (uint32_t)*number / (uint32_t)radix;
  *number -= quotient * radix;
  return quotient;
}

template <int Rank> TEFF_KERNEL teff_impl_gpu_place teff_impl_place_of(const teff_impl_gpu_box &box, teff_index item) {
  teff_impl_gpu_place at = {0, 0, item};
  if constexpr (Rank > 1) at.j = teff_impl_divide(&at.k, box.extent_k);
  if constexpr (Rank > 2) at.i = teff_impl_divide(&at.j, box.extent_j);
  return at;
}

/* How many of the `depth` rows from item `first` down have an item in its column. */
template <int Length>
TEFF_KERNEL teff_index teff_impl_rows_from(const teff_impl_gpu_box &box, teff_index first, teff_index depth) {
  return teff_impl_lesser(depth, (teff_index)((uint64_t)(box.count - 1 - first) / Length) + 1);
}

/* Runs the item at `at`, and moves one row down. */
template <int Rank, int Length, auto Kernel, class T, class... P>
TEFF_KERNEL __attribute__((always_inline)) void
teff_impl_fold_and_step(const teff_impl_gpu_box &box, teff_impl_gpu_place *at, T *acc, const P &...arguments) {
  const teff_index k = box.begin[2] + at->k;
  if constexpr (Rank == 1) {
    Kernel(k, acc, arguments...);
    at->k += Length;
  } else {
    if constexpr (Rank == 2) Kernel(box.begin[1] + at->j, k, acc, arguments...);
    if constexpr (Rank == 3) Kernel(box.begin[0] + at->i, box.begin[1] + at->j, k, acc, arguments...);
    /* With a step of a whole plane or more, a 2-D box has ended. */
    const int step_j = box.step[1] + teff_impl_advance(&at->k, box.step[2], box.extent_k);
    if constexpr (Rank == 2) at->j += step_j;
    if constexpr (Rank == 3) at->i += box.step[0] + teff_impl_advance(&at->j, step_j, box.extent_j);
  }
}

#endif
