/* Blocks. A large one is a span. Small ones of a size share a slab, and each thread keeps a few of them at hand. */
#include "../room.h"
#include "heap.h"

#include <pthread.h>
#include <stdlib.h>

/* Sizes go in steps of 16 bytes to 128, and then in four steps to a doubling. */
enum { MOST_SMALL_BYTES = 1 << 16, CLASSES = 44, SLAB_PAGES = 4, LEAST_SLAB_BLOCKS = 4 };

/* Multiplying by an inverse divides exactly while a slab's bytes times its size have fewer bits than this. */
enum { INVERSE_BITS = 40 };

enum { MOST_AT_HAND = 64, MOST_BYTES_AT_HAND = 1 << 17 };

/* A free block. */
typedef struct {
  char *start;
  uint8_t *age;
} spare;

typedef struct {
  uint32_t count, limit;
  spare blocks[MOST_AT_HAND];
} shelf;

static heap_span *open_slabs[CLASSES];

static pthread_key_t key;
static bool has_key;
/* Not initial-exec, though that is faster: no plugin could then load the library. */
static _Thread_local shelf *shelves;
static _Thread_local bool thread_has_ended;

static uint32_t class_for(size_t bytes) {
  const uint32_t last = bytes ? (uint32_t)bytes - 1 : 0;
  const uint32_t doublings = 25 - (uint32_t)__builtin_clz(last | 64);
  return 4 * doublings + (last >> (doublings + 4));
}

static uint32_t size_of(uint32_t size_class) {
  return size_class < 8 ? 16 * (size_class + 1) : (size_class % 4 + 5) << (size_class / 4 + 3);
}

/* The functions down to put_back need the lock. */
static heap_span *add_slab(uint32_t size_class) {
  const uint32_t size = size_of(size_class), least = (LEAST_SLAB_BLOCKS * size - 1) / PAGE_BYTES + 1;
  const uint32_t pages = least > SLAB_PAGES ? least : SLAB_PAGES, count = pages * PAGE_BYTES / size;
  uint16_t *const spares = calloc(count, sizeof(uint16_t) + sizeof(uint8_t));
  heap_span *const slab = spares ? teff_impl_take_span(pages, SLAB_SPAN) : NULL;
  if (!slab) {
    free(spares);
    return NULL;
  }
  for (uint32_t n = 0; n < count; n++) spares[n] = (uint16_t)(count - 1 - n);
  slab->size_class = size_class;
  slab->size = size;
  slab->inverse = (UINT64_C(1) << INVERSE_BITS) / size + 1;
  slab->count = slab->spare_count = count;
  slab->spares = spares;
  slab->ages = (uint8_t *)(spares + count);
  link_span(&open_slabs[size_class], slab);
  return slab;
}

/* Takes up to `wanted` blocks, of which the last is the one to use first. So a list's nodes lie in its order. */
static uint32_t take_out(uint32_t size_class, spare *blocks, uint32_t wanted) {
  heap_span *const slab = open_slabs[size_class] ? open_slabs[size_class] : add_slab(size_class);
  if (!slab) return 0;
  const uint32_t count = wanted < slab->spare_count ? wanted : slab->spare_count;
  slab->spare_count -= count;
  for (uint32_t n = 0; n < count; n++) {
    const size_t number = slab->spares[slab->spare_count + n];
    blocks[n] = (spare){slab->start + number * slab->size, &slab->ages[number]};
  }
  if (slab->spare_count == 0) unlink_span(&open_slabs[size_class], slab);
  return count;
}

static void put_back(spare block) {
  heap_span *const slab = span_around(segment_of(block.start), block.start);
  if (slab->spare_count == 0) link_span(&open_slabs[slab->size_class], slab);
  slab->spares[slab->spare_count++] = (uint16_t)(block.age - slab->ages);
  if (slab->spare_count < slab->count) return;
  unlink_span(&open_slabs[slab->size_class], slab);
  free(slab->spares);
  teff_impl_return_span(slab);
}

static void thin_out(shelf *from, uint32_t left) {
  teff_impl_lock_heap();
  while (from->count > left) put_back(from->blocks[--from->count]);
  teff_impl_unlock_heap();
}

static void end_thread(void *own) {
  shelves = NULL;
  thread_has_ended = true;
  for (int size_class = 0; size_class < CLASSES; size_class++) thin_out((shelf *)own + size_class, 0);
  free(own);
}

static void make_key(void) { has_key = pthread_key_create(&key, end_thread) == 0; }

/* NULL for a thread that must do without. */
static __attribute__((noinline)) shelf *make_shelves(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_key);
  shelf *const made = has_key && !thread_has_ended ? malloc(CLASSES * sizeof *made) : NULL;
  if (!made || pthread_setspecific(key, made)) {
    free(made);
    return NULL;
  }
  for (uint32_t size_class = 0; size_class < CLASSES; size_class++) {
    const uint32_t fitting = MOST_BYTES_AT_HAND / size_of(size_class);
    made[size_class].count = 0;
    made[size_class].limit = fitting < MOST_AT_HAND ? fitting : MOST_AT_HAND;
  }
  return shelves = made;
}

/* Only a block's owner changes its age, but any thread may ask whether it is live. */
static uint8_t read_age(const uint8_t *age) { return __atomic_load_n(age, __ATOMIC_RELAXED); }

static void *grow_older(spare block) {
  __atomic_store_n(block.age, (uint8_t)(read_age(block.age) + 1), __ATOMIC_RELAXED);
  return block.start;
}

static __attribute__((noinline)) void *take_slowly(uint32_t size_class) {
  shelf *const own = shelves ? shelves : make_shelves(), *const from = own ? &own[size_class] : NULL;
  spare single;
  teff_impl_lock_heap();
  const uint32_t count = take_out(size_class, from ? from->blocks : &single, from ? from->limit / 2 : 1);
  teff_impl_unlock_heap();
  if (count == 0) return NULL;
  teff_impl_check_room("malloc");
  return grow_older(from ? from->blocks[from->count = count - 1] : single);
}

static __attribute__((noinline)) void *take_large(size_t bytes, size_t alignment) {
  const size_t slack = alignment > PAGE_BYTES ? alignment - PAGE_BYTES : 0;
  if (bytes > PTRDIFF_MAX / 4 || slack > PTRDIFF_MAX / 4) return NULL;
  teff_impl_lock_heap();
  heap_span *const span = teff_impl_take_span(((bytes ? bytes - 1 : 0) + slack) / PAGE_BYTES + 1, LARGE_SPAN);
  char *const start = span ? span->start += -(uintptr_t)span->start % alignment : NULL;
  teff_impl_unlock_heap();
  if (start) teff_impl_check_room("malloc");
  return start;
}

void *teff_impl_pool_take(size_t bytes, size_t alignment) {
  if (bytes > MOST_SMALL_BYTES || alignment > PAGE_BYTES) return take_large(bytes, alignment);
  /* The class of a multiple of the alignment is such a multiple too. */
  const uint32_t size_class = class_for(((bytes ? bytes - 1 : 0) | (alignment - 1)) + 1);
  shelf *const own = shelves;
  if (!own || own[size_class].count == 0) return take_slowly(size_class);
  return grow_older(own[size_class].blocks[--own[size_class].count]);
}

static __attribute__((noinline)) void give_slowly(uint32_t size_class, spare block) {
  shelf *const own = shelves ? shelves : make_shelves();
  if (own) {
    thin_out(&own[size_class], own[size_class].limit / 2);
    own[size_class].blocks[own[size_class].count++] = block;
    return;
  }
  teff_impl_lock_heap();
  put_back(block);
  teff_impl_unlock_heap();
}

static __attribute__((noinline)) bool give_large(heap_span *span, const void *pointer) {
  teff_impl_lock_heap();
  const bool live = span->kind == LARGE_SPAN && span->start == pointer;
  if (live) teff_impl_return_span(span);
  teff_impl_unlock_heap();
  return live;
}

bool teff_impl_pool_give(void *pointer) {
  heap_span *const span = span_around(segment_of(pointer), pointer);
  if (!span || span->kind == LARGE_SPAN) return span && give_large(span, pointer);
  const uint64_t offset = (uint64_t)((char *)pointer - span->start), number = offset * span->inverse >> INVERSE_BITS;
  if (offset != number * span->size || number >= span->count || read_age(&span->ages[number]) % 2 == 0) return false;
  const spare block = {pointer, &span->ages[number]};
  grow_older(block);
  shelf *const to = shelves ? &shelves[span->size_class] : NULL;
  if (to && to->count < to->limit)
    to->blocks[to->count++] = block;
  else
    give_slowly(span->size_class, block);
  return true;
}

static bool describe(const heap_span *span, const char *pointer, teff_impl_allocation *found) {
  if (!span || pointer < span->start) return false;
  const bool large = span->kind == LARGE_SPAN;
  const size_t bytes = large ? (size_t)(base_of(span) + span->pages * PAGE_BYTES - span->start) : span->size;
  const size_t number = (size_t)(pointer - span->start) / bytes;
  if (!large && number >= span->count) return false;
  const uint8_t age = large ? 1 : read_age(&span->ages[number]);
  if (age % 2 == 0) return false;
  /* The top bit keeps these serials from the registry's. */
  const uint64_t serial = UINT64_C(1) << 63 | span->serial << 20 | number << 8 | age;
  *found =
      (teff_impl_allocation){span->start + number * bytes, bytes, TEFF_MANAGED, serial, .device = TEFF_IMPL_ANY_DEVICE};
  return true;
}

bool teff_impl_pool_find(const void *pointer, teff_impl_allocation *found) {
  teff_impl_lock_heap();
  const heap_segment *const segment = segment_of(pointer);
  const bool live = segment && describe(span_around(segment, pointer), pointer, found);
  teff_impl_unlock_heap();
  return live;
}
