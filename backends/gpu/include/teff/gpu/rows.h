/* A reduction cuts its flattened box into rows of equal length, and a thread walks down one column of them. */
#ifndef TEFF_GPU_ROWS_H
#define TEFF_GPU_ROWS_H

#include <teff/gpu/indices.h>
#include <teff/gpu/launcher.h>

/* A kernel's first parameter. The library fills in one of the highest rank. */
template <class Job, int Rank> struct teff_impl_boxed {
  Job job;
  teff_index edges[2 * Rank - 1];

  __device__ teff_index begin(int d) const { return edges[2 * d]; }
  __device__ teff_index extent(int d) const { return edges[2 * d + 1]; }
};

/* An item's distance from the box's corner. */
template <int Rank> struct teff_impl_place { teff_index along[Rank]; };

template <class Job, int Rank>
TEFF_KERNEL teff_impl_place<Rank> teff_impl_place_of(const teff_impl_boxed<Job, Rank> &boxed, teff_index item) {
  teff_impl_place<Rank> at = {{item}};
#pragma unroll
  for (int d = 0; d < Rank - 1; d++) at.along[d + 1] = teff_impl_divide(&at.along[d], boxed.extent(d));
  return at;
}

/* How many of the `depth` rows from item `first` down have an item in its column. */
template <int Length>
TEFF_KERNEL teff_index teff_impl_rows_from(const teff_impl_gpu_box &box, teff_index first, teff_index depth) {
  return teff_impl_lesser(depth, (teff_index)((uint64_t)(box.count - 1 - first) / Length) + 1);
}

/* Runs the item at `at`, and moves one row down, as one adds to a number of mixed radix. */
template <class Shape, int Length, auto Kernel, class Job, class T, class... P>
TEFF_KERNEL __attribute__((always_inline)) void teff_impl_fold_and_step(const teff_impl_boxed<Job, Shape::rank> &boxed,
                                                                        teff_impl_place<Shape::rank> *at, T *acc,
                                                                        const P &...arguments) {
  constexpr int rank = Shape::rank;
  teff_index indices[rank];
#pragma unroll
  for (int d = 0; d < rank; d++) indices[d] = boxed.begin(d) + at->along[d];
  teff_impl_call_at<Shape, Kernel>(indices, acc, arguments...);
  bool carry = false;
#pragma unroll
  for (int d = 0; d < rank - 1; d++) {
    at->along[d] += boxed.job.box.step[d] + carry;
    carry = at->along[d] >= boxed.extent(d);
    if (carry) at->along[d] -= boxed.extent(d);
  }
  at->along[rank - 1] += (rank == 1 ? Length : boxed.job.box.step[rank - 1]) + carry;
}

#endif
