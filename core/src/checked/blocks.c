/* The blocks: making them, finding them, holding freed ones back, and listing those that are left. */
#define _GNU_SOURCE
#include <teff/core/checked_guards.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* While a freed block is held back no other gets its address, so a stale pointer to it is recognised. */
enum { REMEMBERED = 64, MOST_HELD_BYTES = 256 * 1024, MOST_LEAKS_LISTED = 32 };

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static teff_impl_checked_block **blocks; /* in order of falling address, as new mappings tend to come */
static size_t count, capacity;
static int64_t serial;

static struct { teff_impl_checked_block record, *held; } freed[REMEMBERED];
static size_t frees;
static bool holding;

void teff_impl_lock_blocks(void) { pthread_mutex_lock(&lock); }
void teff_impl_unlock_blocks(void) { pthread_mutex_unlock(&lock); }

static bool holds(const teff_impl_checked_block *block, const void *pointer) {
  return (uintptr_t)pointer - (uintptr_t)block->base < block->total;
}

/* The place of the first block that does not start above `pointer`. */
static size_t place_of(const void *pointer) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    const size_t middle = (low + high) / 2;
    if ((uintptr_t)blocks[middle]->base > (uintptr_t)pointer)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

teff_impl_checked_block *teff_impl_nth_block(size_t n) { return n < count ? blocks[n] : NULL; }

teff_impl_checked_block *teff_impl_find_block(const void *pointer) {
  teff_impl_checked_block *const block = teff_impl_nth_block(place_of(pointer));
  return block && holds(block, pointer) ? block : NULL;
}

const teff_impl_checked_block *teff_impl_find_freed_block(const void *pointer) {
  for (size_t age = 1; age <= REMEMBERED; age++) {
    const teff_impl_checked_block *const record = &freed[(frees - age) % REMEMBERED].record;
    if (holds(record, pointer)) return record;
  }
  return NULL;
}

teff_impl_block_name teff_impl_describe_block(const teff_impl_checked_block *block) {
  static const char *const spaces[] = {"TEFF_DEVICE", "TEFF_HOST", "TEFF_PINNED", "TEFF_MANAGED"};
  teff_impl_block_name name;
  snprintf(name.text, sizeof name.text, "%s (%zu bytes of %s memory)", block->name, block->bytes, spaces[block->space]);
  return name;
}

static bool add(teff_impl_checked_block *block) {
  teff_impl_lock_blocks();
  if (count == capacity) {
    teff_impl_checked_block **const grown = realloc(blocks, (2 * capacity + 64) * sizeof(teff_impl_checked_block *));
    if (grown) blocks = grown, capacity = 2 * capacity + 64;
  }
  const bool fits = count < capacity;
  if (fits) {
    const size_t place = place_of(block->base);
    memmove(blocks + place + 1, blocks + place, (count++ - place) * sizeof(teff_impl_checked_block *));
    blocks[place] = block;
    holding = true;
    teff_impl_backend_protect(block);
  }
  teff_impl_unlock_blocks();
  return fits;
}

static void discard(teff_impl_checked_block *block) {
  if (!block) return;
  teff_impl_lock_blocks();
  if (teff_impl_find_block(block->base) == block) {
    const size_t place = place_of(block->base);
    memmove(blocks + place, blocks + place + 1, (--count - place) * sizeof(teff_impl_checked_block *));
  }
  teff_impl_unlock_blocks();
  if (block->base) teff_impl_backend_release_block(block);
  free(block);
}

static bool discard_held(void) {
  bool found = false;
  teff_impl_lock_blocks();
  for (size_t n = 0; n < REMEMBERED; n++) {
    found |= freed[n].held != NULL;
    discard(freed[n].held);
    freed[n].held = NULL;
  }
  teff_impl_unlock_blocks();
  return found;
}

teff_impl_guards teff_impl_guards_of(const teff_impl_checked_block *block) {
  return (teff_impl_guards){
      {(unsigned char *)block->base, (unsigned char *)block->start + block->bytes}, block->serial, block->unit};
}

static void write_guards(const teff_impl_checked_block *block) {
  const teff_impl_guards guards = teff_impl_guards_of(block);
  for (int side = 0; side < 2; side++) {
    unsigned char guard[TEFF_IMPL_GUARD_BYTES];
    for (int n = 0; n < TEFF_IMPL_GUARD_BYTES; n++) guard[n] = teff_impl_guard_byte(&guards, side, n);
    teff_impl_backend_peek(guards.side[side], guard, sizeof guard, block->space);
  }
}

teff_status teff_impl_obtain_block(const char *call, size_t bytes, size_t size, teff_space space, bool zeroed,
                                   void **pointer) {
  const char *const complaint = teff_impl_checked_settings()->complaint;
  if (*complaint) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s", call, complaint);
  *pointer = NULL;
  teff_impl_checked_block *const block = malloc(sizeof *block);
  if (!block) return TEFF_OK;
  const size_t guard = TEFF_IMPL_GUARD_BYTES;
  *block = (teff_impl_checked_block){.total = (bytes + 3 * guard - 1) / guard * guard, .bytes = bytes, .space = space};
  block->unit = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : 1;
  block->serial = __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED);

  /* A view's `call` goes on to describe it. */
  const char *const view = strstr(call, ": ");
  snprintf(block->name, sizeof block->name, "%s%s", view ? "" : "the array from ", view ? view + 2 : call);

  teff_status status;
  do {
    status = teff_impl_backend_obtain_block(call, block, zeroed);
  } while (!status && !block->base && discard_held());
  if (status) block->base = NULL;
  if (block->base) {
    block->start = block->base + guard;
    write_guards(block);
    if (add(block)) *pointer = block->start;
  }
  if (!*pointer) discard(block);
  return status;
}

teff_impl_inspection teff_impl_plan_inspection(const teff_impl_checked_block *block) {
  teff_impl_inspection inspection = {.guards = teff_impl_guards_of(block), .bytes = (teff_index)block->bytes};
  memcpy(inspection.culprit, block->user, sizeof block->user);
  snprintf(inspection.complaint, sizeof inspection.complaint, "there was a write outside %s, at byte",
           teff_impl_describe_block(block).text);
  return inspection;
}

/* Finds the writes that no launch has been blamed for. */
static void inspect_at_last(const teff_impl_checked_block *block) {
  unsigned char copies[2][TEFF_IMPL_GUARD_BYTES];
  teff_impl_inspection inspection = teff_impl_plan_inspection(block);
  for (int side = 0; side < 2; side++) {
    if (!teff_impl_backend_peek(copies[side], inspection.guards.side[side], sizeof *copies, block->space)) return;
    inspection.guards.side[side] = copies[side];
  }
  snprintf(inspection.culprit, sizeof inspection.culprit, "the last check of an allocation");
  teff_impl_inspect(&inspection);
}

void teff_impl_release_block(void *pointer, teff_space space) {
  (void)space;
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  inspect_at_last(block);
  block->freed = true;
  block->loans = 0;
  const bool hold = holding && block->bytes <= MOST_HELD_BYTES;
  if (hold) teff_impl_backend_protect(block);
  const size_t slot = frees++ % REMEMBERED;
  teff_impl_checked_block *const oldest = freed[slot].held;
  freed[slot].record = *block;
  freed[slot].held = hold ? block : NULL;
  teff_impl_unlock_blocks();
  discard(oldest);
  if (!hold) discard(block);
}

static const teff_impl_checked_block *next_oldest(int64_t after) {
  const teff_impl_checked_block *next = NULL;
  for (size_t n = 0; n < count; n++)
    if (blocks[n]->serial > after && (!next || blocks[n]->serial < next->serial)) next = blocks[n];
  return next;
}

void teff_impl_list_leaks(void) {
  teff_impl_lock_blocks();
  holding = false;
  discard_held();
  size_t bytes = 0;
  for (size_t n = 0; n < count; n++) bytes += blocks[n]->bytes;
  if (count)
    fprintf(stderr, "teff_finalize: %zu bytes in %zu %s not been freed:\n", bytes, count,
            count == 1 ? "allocation has" : "allocations have");
  const teff_impl_checked_block *block = next_oldest(-1);
  for (int listed = 0; block && listed < MOST_LEAKS_LISTED; listed++, block = next_oldest(block->serial))
    fprintf(stderr, "  %s%s\n", teff_impl_describe_block(block).text,
            block->lost_owner ? ", whose owner teff_subview replaced by a part of itself" : "");
  if (block) fprintf(stderr, "  and %zu more\n", count - MOST_LEAKS_LISTED);
  teff_impl_unlock_blocks();
}
