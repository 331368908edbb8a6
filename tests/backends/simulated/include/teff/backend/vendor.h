/* The vendor layer of the simulated GPU, which only tests use. backends/gpu/README.md lists what it supplies. */
#ifndef TEFF_BACKEND_VENDOR_H
#define TEFF_BACKEND_VENDOR_H

#include <teff/simulated/dialect.h>

#include <stdio.h>
#include <utility>

#define TEFF_IMPL_VENDOR_NAME "simulated"
#define TEFF_IMPL_VENDOR(name) sim##name
#define TEFF_IMPL_ARCHITECTURES_OPTION "CMAKE_CXX_FLAGS"

#define TEFF_IMPL_PEEK(word) (word)
#define TEFF_IMPL_POST(word, value) ((word) = (value))
#define TEFF_IMPL_LOOP_BOUNDS
#define TEFF_IMPL_SCAN_BOUNDS
/* NVIDIA's scan, unless a test asks for AMD's. */
#ifndef TEFF_IMPL_SCAN_STAGES
#define TEFF_IMPL_SCAN_STAGES 1
#define TEFF_IMPL_SCAN_WINDOW 32
#endif

#define TEFF_IMPL_ENTRY(...) ((const void *)sim_entry<__VA_ARGS__>)
#define TEFF_IMPL_SHARED(name, ...) \
  static char name##_key;           \
  auto &name =                      \
      *(__typeof__(__VA_ARGS__) *)sim_shared_variable(&name##_key, sizeof(__VA_ARGS__), __alignof__(__VA_ARGS__))
#define TEFF_IMPL_DEVICE_VARIABLE(name, ...) static __attribute__((unused)) sim_for_each_device<__VA_ARGS__> name

template <class T> struct sim_for_each_device {
  T values[SIM_DEVICES];
  operator const T &() const { return values[sim_here.device]; }
  void operator=(const T &value) { values[sim_here.device] = value; }
};

/* As for a GPU's runtime, an argument need not be aligned. */
template <class P> static inline P sim_argument(const void *from) {
  alignas(P) char bytes[sizeof(P)];
  __builtin_memcpy(bytes, from, sizeof bytes);
  return *__builtin_launder((P *)bytes);
}

template <auto Kernel, class... P, size_t... Place>
static inline void sim_unpack(void (*)(P...), void **arguments, std::index_sequence<Place...>) {
  Kernel(sim_argument<P>(arguments[Place])...);
}

template <class... P> constexpr std::index_sequence_for<P...> sim_places(void (*)(P...)) { return {}; }

template <class... P> static inline const uint32_t *sim_sizes(void (*)(P...)) {
  static const uint32_t sizes[] = {sizeof(P)..., 0};
  return sizes;
}

template <auto Kernel> static const uint32_t *sim_entry(void **arguments) {
  if (!arguments) return sim_sizes(Kernel);
  sim_unpack<Kernel>(Kernel, arguments, sim_places(Kernel));
  return nullptr;
}

typedef uint4 teff_impl_vendor_quad;
typedef simDeviceProp teff_impl_vendor_properties;

static inline simError_t teff_impl_vendor_pin(void **pointer, size_t bytes) { return simHostAlloc(pointer, bytes, 0); }
static inline simError_t teff_impl_vendor_unpin(void *pointer) { return simFreeHost(pointer); }

static inline simError_t teff_impl_vendor_prefetch(const void *pointer, size_t bytes, int device, simStream_t stream) {
  return simMemPrefetchAsync(pointer, bytes, device, stream);
}

static inline simError_t teff_impl_vendor_launch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                 size_t shared_bytes, simStream_t stream, int) {
  return simLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

static inline size_t teff_impl_vendor_most_shared(int) { return SIM_MOST_SHARED_BYTES; }

static inline void teff_impl_vendor_allow_shared(const void *kernel, size_t bytes) {
  (void)simFuncSetAttribute(kernel, simFuncAttributeMaxDynamicSharedMemorySize, (int)bytes);
}

static inline void teff_impl_vendor_forget_kernels(void) {}

static inline bool teff_impl_vendor_wrong_architecture(simError_t) { return false; }
static inline bool teff_impl_vendor_unloaded(simError_t) { return false; }
static inline bool teff_impl_vendor_managed_is_exclusive(int) { return false; }
static inline const char *teff_impl_vendor_paging_remedy(void) { return NULL; }
static inline bool teff_impl_vendor_on_device(const void *pointer) { return simIsDeviceMemory(pointer); }

static inline void teff_impl_vendor_architecture(const simDeviceProp *properties, char *name, size_t bytes) {
  snprintf(name, bytes, "%d lanes", properties->warpSize);
}

static inline uint32_t teff_impl_vendor_shuffle_down(uint32_t word, unsigned distance) {
  return __shfl_down(word, distance, 32);
}

static inline uint32_t teff_impl_vendor_part_shuffle(uint32_t word, int source, int width) {
  return __shfl(word, source, width);
}

static inline uint32_t teff_impl_vendor_part_swap(uint32_t word, int distance, int width) {
  return __shfl(word, (sim_here.lane ^ distance) & (width - 1), width);
}

static inline void teff_impl_vendor_part_barrier(int width) { sim_part_barrier(width); }
static inline char *teff_impl_vendor_shared(void) { return sim_launch_shared(); }
static inline void teff_impl_vendor_pause(void) { sim_pause(); }
static inline void teff_impl_vendor_fence(void) { __threadfence(); }
static inline void teff_impl_vendor_host_fence(void) { __threadfence_system(); }
static inline uint32_t teff_impl_vendor_arrive(uint32_t *counter, uint32_t last) { return atomicInc(counter, last); }

static inline void teff_impl_vendor_tell_host(uint32_t *flag, uint32_t value) {
  __atomic_store_n(flag, value, __ATOMIC_RELEASE);
}

static inline bool teff_impl_vendor_has_all_atomics(const void *) { return !sim_is_like_amd(); }

static inline int64_t teff_impl_vendor_min_i64(int64_t *p, int64_t v) { return atomicMin(p, v); }
static inline int64_t teff_impl_vendor_max_i64(int64_t *p, int64_t v) { return atomicMax(p, v); }

#include <teff/simulated/device_pass.h>

#endif
