/* teff_parallel_scan on the GPU, in one pass. A block takes a tile, and publishes first its total and then its
   inclusive prefix. To find its own prefix it looks back to the nearest finished one and folds forward from there,
   which gives the same bits wherever that one lies. */
#ifndef TEFF_GPU_SCAN_H
#define TEFF_GPU_SCAN_H

#include <teff/gpu/mark.h>
#include <teff/gpu/words.h>

/* A tile in shared memory. The extra value after each run staggers the runs over the banks.

   Where a whole tile would leave a multiprocessor room for few blocks, it passes through in stages, and each thread
   keeps its run in registers. */
template <class T, int Stages = TEFF_IMPL_SCAN_STAGES> struct teff_impl_tile {
  static constexpr int run_items = TEFF_IMPL_RUN_ITEMS(sizeof(T)), groups = TEFF_IMPL_TILE_GROUPS(sizeof(T));
  static constexpr int runs = groups * TEFF_IMPL_GROUP_RUNS, items = runs * run_items;
  static constexpr int stages = run_items > 1 ? Stages : 1, stage_runs = runs / stages, stage_items = items / stages;
  static constexpr int window = runs < TEFF_IMPL_SCAN_WINDOW ? runs : TEFF_IMPL_SCAN_WINDOW; /* in a step back */
  static constexpr int unroll = sizeof(T) <= 32 ? 16 : 1;
  static_assert(stages <= run_items, "a stage has an item for each thread, and room for a value for each run");

  typedef T kept_run[stages > 1 ? run_items : 1];

  T run[stage_runs][run_items + 1], group[groups], prefix;
  uint32_t number, nearest;

  /* How many of a tile's `count` items a stage has. */
  static __device__ int share(int count, int stage) {
    const int rest = count - stage * stage_items;
    return rest < 0 ? 0 : rest < stage_items ? rest : stage_items;
  }

  /* Of the current stage. */
  __device__ T &item(int n) { return run[n / run_items][n % run_items]; }

  /* Between the stages that load and those that store, there is a value for each run. */
  __device__ T &spare(int n) {
    if constexpr (stages > 1) return ((T *)run)[n];
    return run[n][run_items];
  }
};

/* Each word of a slot has 32 bits of the value and the tag 2 * epoch + is_prefix, so relaxed accesses suffice, and
   slots need no clearing between launches. */
template <class T>
TEFF_KERNEL void teff_impl_publish(const teff_impl_gpu_batch &job, uint32_t tile, const T &value, bool is_prefix) {
  using Words = teff_impl_words<T>;
  const Words words = Words::of(value);
  volatile uint64_t *const slot = job.slots + tile * teff_impl_tagged_words(sizeof(T));
#pragma unroll Words::unroll
  for (int w = 0; w < Words::count; w++)
    TEFF_IMPL_POST(slot[w], (uint64_t)(2 * job.epoch + is_prefix) << 32 | words.word[w]);
}

/* Waits for a tile's slot, and tells whether it held the prefix. */
template <class T> TEFF_KERNEL bool teff_impl_await(const teff_impl_gpu_batch &job, uint32_t tile, T *value) {
  using Words = teff_impl_words<T>;
  const volatile uint64_t *const slot = job.slots + tile * teff_impl_tagged_words(sizeof(T));
  for (;; teff_impl_vendor_pause()) {
    Words words;
    uint32_t any = 0, all = ~0u;
#pragma unroll Words::unroll
    for (int w = 0; w < Words::count; w++) {
      const uint64_t tagged = TEFF_IMPL_PEEK(slot[w]);
      words.word[w] = (uint32_t)tagged;
      any |= (uint32_t)(tagged >> 32);
      all &= (uint32_t)(tagged >> 32);
    }
    if (any == all && all / 2 == job.epoch) {
      *value = words.value();
      return all % 2;
    }
  }
}

/* Of the thread's run. Through a function, nvcc loops differently. */
#define TEFF_IMPL_OWN_ITEM(n) (Tile::stages > 1 ? kept[n] : tile.run[me][n])

/* Replaces each item by groups + (runs + items), publishes the tile's total, and returns that in thread 0. */
template <auto Identity, auto Join, class T>
TEFF_KERNEL T teff_impl_scan_tile(const teff_impl_gpu_batch &job, teff_impl_tile<T> &tile,
                                  typename teff_impl_tile<T>::kept_run &kept) {
  using Tile = teff_impl_tile<T>;
  const int me = (int)threadIdx.x, place = me % TEFF_IMPL_GROUP_RUNS, my_group = me / TEFF_IMPL_GROUP_RUNS;
  const bool has_run = me < Tile::runs;
  T items, runs, groups;
  Identity(&items);
  runs = groups = items;
  if (has_run) {
#pragma unroll Tile::unroll
    for (int n = 0; n < Tile::run_items; n++) Join(&items, &TEFF_IMPL_OWN_ITEM(n));
    tile.spare(me) = items;
  }
  __syncthreads();
  if (has_run) {
#pragma unroll Tile::unroll
    for (int n = 0; n < TEFF_IMPL_GROUP_RUNS - 1; n++)
      if (n < place) Join(&runs, &tile.spare(me - place + n));
    if (place == TEFF_IMPL_GROUP_RUNS - 1) {
      T whole = runs;
      Join(&whole, &items);
      tile.group[my_group] = whole;
    }
  }
  __syncthreads();
  T total = groups;
  if (has_run) {
#pragma unroll Tile::unroll
    for (int n = 0; n < Tile::groups; n++) {
      if (n == my_group) groups = total;
      Join(&total, &tile.group[n]);
    }
    if (me == 0 && tile.number > 0) teff_impl_publish(job, tile.number, total, false);
    Identity(&items);
#pragma unroll Tile::unroll
    for (int n = 0; n < Tile::run_items; n++) {
      T inner = runs, outer = groups;
      Join(&inner, &items);
      Join(&outer, &inner);
      Join(&items, &TEFF_IMPL_OWN_ITEM(n));
      TEFF_IMPL_OWN_ITEM(n) = outer;
    }
  }
  return total;
}
#undef TEFF_IMPL_OWN_ITEM

/* Sets tile.prefix, in thread 0, to the fold of the tiles before this one. Tile 0 publishes only its prefix, so the
   search ends there at the latest. With no room to look further, it waits for a prefix in the last window. */
template <auto Identity, auto Join, class T>
TEFF_KERNEL void teff_impl_look_back(const teff_impl_gpu_batch &job, teff_impl_tile<T> &tile) {
  using Tile = teff_impl_tile<T>;
  const uint32_t number = tile.number;
  if (number == 0) {
    if (threadIdx.x == 0 && job.continues) tile.prefix = teff_impl_load_words<T>(job.carry);
    if (threadIdx.x == 0 && !job.continues) Identity(&tile.prefix);
    return;
  }
  for (uint32_t back = threadIdx.x;; back += back + Tile::window < Tile::runs ? Tile::window : 0) {
    const bool found =
        threadIdx.x < Tile::window && back < number && teff_impl_await(job, number - 1 - back, &tile.spare((int)back));
    if (found) atomicMin(&tile.nearest, back);
    if (__syncthreads_or(found)) break;
  }
  if (threadIdx.x == 0) {
    T tiles = tile.spare((int)tile.nearest);
    constexpr int unroll = sizeof(T) <= 32 ? 8 : 1;
#pragma unroll unroll
    for (int back = (int)tile.nearest - 1; back >= 0; back--) Join(&tiles, &tile.spare(back));
    tile.prefix = tiles;
  }
}

/* Calls `visit` for this thread's share of a stage's items. A full stage has no checks, so its loads overlap. */
template <class T, class Visit> TEFF_KERNEL void teff_impl_visit_items(int count, Visit visit) {
  using Tile = teff_impl_tile<T>;
  if (Tile::run_items > Tile::stages && count == Tile::stage_items) {
#pragma unroll
    for (int row = 0; row < Tile::run_items / Tile::stages; row++) visit(row * TEFF_IMPL_BLOCK + (int)threadIdx.x);
  } else {
#pragma unroll 1
    for (int n = (int)threadIdx.x; n < count; n += TEFF_IMPL_BLOCK) visit(n);
  }
}

/* Fills a stage with the values of `count` items from `first` on, and then with identities. */
template <auto Kernel, auto Identity, class T, class... P>
TEFF_KERNEL void teff_impl_load_items(teff_impl_tile<T> &tile, teff_index first, int count, const P &...arguments) {
  using Tile = teff_impl_tile<T>;
#pragma unroll 1
  for (int n = count + (int)threadIdx.x; n < Tile::stage_items; n += TEFF_IMPL_BLOCK) Identity(&tile.item(n));
  teff_impl_visit_items<T>(count, [&](int n) {
    T value;
    Identity(&value);
    Kernel(first + n, &value, false, arguments...);
    tile.item(n) = value;
  });
  __syncthreads();
}

/* Gives each thread its run of the tile's `count` items from `first` on. */
template <auto Kernel, auto Identity, class T, class... P>
TEFF_KERNEL void teff_impl_load_stages(teff_impl_tile<T> &tile, typename teff_impl_tile<T>::kept_run &kept,
                                       teff_index first, int count, const P &...arguments) {
  using Tile = teff_impl_tile<T>;
#pragma unroll 1
  for (int stage = 0; stage < Tile::stages; stage++, first += Tile::stage_items) {
    teff_impl_load_items<Kernel, Identity>(tile, first, Tile::share(count, stage), arguments...);
    if ((int)threadIdx.x / Tile::stage_runs == stage)
#pragma unroll
      for (int n = 0; n < Tile::run_items; n++) kept[n] = tile.run[threadIdx.x % Tile::stage_runs][n];
    __syncthreads();
  }
}

/* Runs the items again, with the prefixes that the threads have kept. */
template <auto Kernel, auto Join, class T, class... P>
TEFF_KERNEL void teff_impl_finish_stages(teff_impl_tile<T> &tile, const typename teff_impl_tile<T>::kept_run &kept,
                                         teff_index first, int count, const P &...arguments) {
  using Tile = teff_impl_tile<T>;
  const T tiles = tile.prefix;
#pragma unroll 1
  for (int stage = 0; stage < Tile::stages; stage++, first += Tile::stage_items) {
    if ((int)threadIdx.x / Tile::stage_runs == stage)
#pragma unroll
      for (int n = 0; n < Tile::run_items; n++) tile.run[threadIdx.x % Tile::stage_runs][n] = kept[n];
    __syncthreads();
    teff_impl_visit_items<T>(Tile::share(count, stage), [&](int n) {
      T acc = tiles;
      Join(&acc, &tile.item(n));
      Kernel(first + n, &acc, true, arguments...);
    });
    __syncthreads();
  }
}

template <auto Kernel, class T, auto Identity, auto Join, class... P>
static __global__ TEFF_IMPL_SCAN_BOUNDS void teff_impl_scan_kernel(const teff_impl_gpu_batch job, P... arguments) {
  using Tile = teff_impl_tile<T>;
  TEFF_IMPL_SHARED(tile, Tile);
  *teff_impl_block_mark() = job.mark;
  /* Tiles go by ticket, not by blockIdx, so a block only ever waits for blocks that have started. */
  if (threadIdx.x == 0) {
    tile.number = atomicInc(job.next_tile, gridDim.x - 1);
    tile.nearest = ~0u;
  }
  __syncthreads();
  const teff_index offset = (teff_index)tile.number * Tile::items, first = job.begin + offset;
  const int count = (int)teff_impl_lesser(Tile::items, job.count - offset);

  typename Tile::kept_run kept;
  if constexpr (Tile::stages > 1) {
    teff_impl_load_stages<Kernel, Identity>(tile, kept, first, count, arguments...);
  } else {
    teff_impl_load_items<Kernel, Identity>(tile, first, count, arguments...);
  }

  const T total = teff_impl_scan_tile<Identity, Join>(job, tile, kept);
  teff_impl_look_back<Identity, Join>(job, tile);
  if (threadIdx.x == 0) {
    T inclusive = tile.prefix;
    Join(&inclusive, &total);
    teff_impl_publish(job, tile.number, inclusive, true);
    if (tile.number == gridDim.x - 1) teff_impl_store_words(job.carry, inclusive);
    if (tile.number == gridDim.x - 1 && job.total) *(T *)job.total = inclusive;
  }
  __syncthreads();

  if constexpr (Tile::stages > 1) {
    teff_impl_finish_stages<Kernel, Join>(tile, kept, first, count, arguments...);
  } else {
    const T tiles = tile.prefix;
    teff_impl_visit_items<T>(count, [&](int n) {
      T acc = tiles;
      Join(&acc, &tile.item(n));
      Kernel(first + n, &acc, true, arguments...);
    });
  }
}

#endif
