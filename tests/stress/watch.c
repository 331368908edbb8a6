#define _GNU_SOURCE
#include "watch.h"

#include <malloc.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static _Atomic int64_t blocks, host_bytes;

static struct {
  int granted; /* negative without a plan */
  bool for_good, active, refused;
} plan = {-1, false, false, false};

holdings library_holdings(void) { return (holdings){blocks, host_bytes}; }

void plan_refusal(int granted, bool for_good) {
  plan.granted = granted;
  plan.for_good = for_good;
}

void begin_refusing(void) {
  plan.active = true;
  plan.refused = false;
}

bool end_refusing(void) {
  plan.active = false;
  return plan.refused;
}

static bool refuses(void) {
  if (!plan.active) return false;
  if (plan.refused) return plan.for_good;
  return plan.refused = plan.granted >= 0 && plan.granted-- == 0;
}

static void *count(void *block, int sign) {
  if (!block) return NULL;
  blocks += sign;
  host_bytes += sign * (int64_t)malloc_usable_size(block);
  return block;
}

void *watched_malloc(size_t bytes) { return refuses() ? NULL : count(malloc(bytes), 1); }
void *watched_calloc(size_t items, size_t size) { return refuses() ? NULL : count(calloc(items, size), 1); }
char *watched_strdup(const char *text) { return refuses() ? NULL : count(strdup(text), 1); }
void watched_free(void *block) { free(count(block, -1)); }

void *watched_aligned_alloc(size_t alignment, size_t bytes) {
  return refuses() ? NULL : count(aligned_alloc(alignment, bytes), 1);
}

void *watched_realloc(void *block, size_t bytes) {
  if (refuses()) return NULL;
  void *const moved = realloc(count(block, -1), bytes);
  count(moved ? moved : block, 1);
  return moved;
}

/* It allocates a node. */
void *watched_tsearch(const void *key, void **root, int (*compare)(const void *, const void *)) {
  return refuses() ? NULL : tsearch(key, root, compare);
}

#ifdef VENDOR
/* Every runtime's error is an enumeration, in which this means no memory. */
enum { NO_MEMORY = 2 };

#define ALLOCATOR(name, parameters, ...)                        \
  int TEFF_IMPL_CAT(VENDOR, name) parameters;                   \
  int watched_##name parameters {                               \
    if (refuses()) return NO_MEMORY;                            \
    const int error = TEFF_IMPL_CAT(VENDOR, name)(__VA_ARGS__); \
    blocks += !error;                                           \
    return error;                                               \
  }

#define RELEASER(name)                           \
  int TEFF_IMPL_CAT(VENDOR, name)(void *handle); \
  int watched_##name(void *handle) {             \
    blocks--;                                    \
    return TEFF_IMPL_CAT(VENDOR, name)(handle);  \
  }

/* HIP spells these two its own way. */
#define hipHostAlloc hipHostMalloc
#define hipFreeHost hipHostFree

// clang-format off
ALLOCATOR(Malloc, (void **made, size_t bytes), made, bytes)
ALLOCATOR(MallocManaged, (void **made, size_t bytes, unsigned flags), made, bytes, flags)
ALLOCATOR(HostAlloc, (void **made, size_t bytes, unsigned flags), made, bytes, flags)
ALLOCATOR(StreamCreateWithFlags, (void **made, unsigned flags), made, flags)
ALLOCATOR(EventCreateWithFlags, (void **made, unsigned flags), made, flags)
RELEASER(Free)
RELEASER(FreeHost)
RELEASER(StreamDestroy)
RELEASER(EventDestroy)
// clang-format on
#endif
