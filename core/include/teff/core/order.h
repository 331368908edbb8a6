/* The numbers that fix the order of reductions and scans. They belong to TEFF_BITS_VERSION: changing one changes
   users' results. docs/reference/same-bits.md gives the orders in full, and tests/core/replay.h follows that text. */
#ifndef TEFF_CORE_ORDER_H
#define TEFF_CORE_ORDER_H

#include <teff/core/box.h>

/* A reduction cuts its range into bundles of `depth` rows of TEFF_IMPL_BUNDLE items, and each lane folds one column. A
   bundle's lanes fit a CPU's SIMD registers or a GPU's warp, and are joined by halving. The bundles are the leaves of
   one binary tree, so any aligned power of two of them can be joined wherever they were computed. */
enum { TEFF_IMPL_BUNDLE = 32, TEFF_IMPL_MAX_BUNDLES = 1 << 19 };

/* Bundles stay one row deep until there are enough to fill a GPU, since items may be expensive. They then deepen until
   the joins cost little beside cheap items, and after that only to bound the scratch memory. */
static inline teff_index teff_impl_bundle_depth(teff_index count, size_t size) {
  const teff_index rows = teff_impl_ceil_div(count, TEFF_IMPL_BUNDLE);
  const teff_index enough_bundles = size <= 64 ? 8192 : 1024;
  const teff_index deep_enough = size <= 32 ? 32 : (teff_index)size;
  teff_index depth = 1;
  while (rows > depth * (depth < deep_enough ? enough_bundles : (teff_index)TEFF_IMPL_MAX_BUNDLES)) depth *= 2;
  return depth;
}

/* How many lanes, counted across bundles, have an item. */
static inline teff_index teff_impl_lane_count(teff_index count, teff_index depth) {
  const teff_index rest = count & (depth * TEFF_IMPL_BUNDLE - 1);
  return ((count - rest) >> __builtin_ctzll((uint64_t)depth)) + teff_impl_lesser(rest, TEFF_IMPL_BUNDLE);
}

/* A scan's items form runs, 16 runs a group, and groups a tile. A tile of any value type fits a GPU's shared memory. */
enum { TEFF_IMPL_GROUP_RUNS = 16 };
#define TEFF_IMPL_RUN_ITEMS(size) ((size) <= 8 ? 16 : (size) <= 16 ? 8 : (size) <= 32 ? 4 : 1)
#define TEFF_IMPL_TILE_GROUPS(size) ((size) <= 64 ? 16 : (size) <= 128 ? 8 : (size) <= 256 ? 4 : (size) <= 512 ? 2 : 1)

TEFF_IMPL_INLINE teff_index teff_impl_scan_tile_items(size_t size) {
  return (teff_index)TEFF_IMPL_RUN_ITEMS(size) * TEFF_IMPL_GROUP_RUNS * TEFF_IMPL_TILE_GROUPS(size);
}

#endif
