/* The table of blocks, and their names in messages. */
#define _GNU_SOURCE
#include "blocks.h"

#include "../registry.h"

#include <teff/core/checked_guards.h>

#include <errno.h>
#include <inttypes.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static void *tree;
static teff_impl_checked_block *oldest, *newest;
static size_t count;

static teff_impl_checked_block freed[REMEMBERED];
static size_t frees;

void teff_impl_unlock_blocks(void) { pthread_mutex_unlock(&lock); }

/* The child's thread has a new number, so it could not unlock. */
static void renew_lock(void) { lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP; }

/* Later than the core's handlers, so that a fork takes this lock before the core's, as all else does. */
static void watch_forks(void) { pthread_atfork(teff_impl_lock_blocks, teff_impl_unlock_blocks, renew_lock); }

void teff_impl_lock_blocks(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  pthread_mutex_lock(&lock);
}

bool teff_impl_list_block(teff_impl_checked_block *block) {
  if (!tsearch(block, &tree, compare_spans)) return false;
  block->older = newest;
  *(newest ? &newest->newer : &oldest) = block;
  newest = block;
  count++;
  return true;
}

void teff_impl_unlist_block(const teff_impl_checked_block *block) {
  tdelete(block, &tree, compare_spans);
  *(block->older ? &block->older->newer : &oldest) = block->newer;
  *(block->newer ? &block->newer->older : &newest) = block->older;
  count--;
}

teff_impl_checked_block *teff_impl_oldest_block(void) { return oldest; }
size_t teff_impl_block_count(void) { return count; }

teff_impl_checked_block *teff_impl_find_block(const void *pointer) { return find_span(&tree, pointer); }

size_t teff_impl_remember_freed(const teff_impl_checked_block *block) {
  freed[frees % REMEMBERED] = *block;
  return frees++ % REMEMBERED;
}

const teff_impl_checked_block *teff_impl_find_freed_block(const void *pointer) {
  for (size_t age = 1; age <= REMEMBERED; age++) {
    const teff_impl_checked_block *const record = &freed[(frees - age) % REMEMBERED];
    if (teff_impl_block_holds(record, pointer)) return record;
  }
  return NULL;
}

typedef struct {
  uintptr_t address; /* in the process, and then in the file */
  const char *file;
} place;

static int locate(struct dl_phdr_info *object, size_t size, void *wanted) {
  (void)size;
  place *const call = wanted;
  const uintptr_t offset = call->address - object->dlpi_addr;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
    if (part->p_type != PT_LOAD || offset - part->p_vaddr >= part->p_memsz) continue;
    *call = (place){offset, *object->dlpi_name ? basename(object->dlpi_name) : program_invocation_short_name};
    return 1;
  }
  return 0;
}

/* Appends the places that made a block of the heap, as offsets that addr2line takes. */
static void name_callers(const teff_impl_checked_block *block, char *text, size_t bytes) {
  for (int n = 0; n < 2 && block->callers[n]; n++) {
    place call = {(uintptr_t)block->callers[n] - 1, NULL};
    const size_t used = strlen(text);
    if (dl_iterate_phdr(locate, &call))
      snprintf(text + used, bytes - used, " %s %.16s+%#" PRIxPTR, n ? "from" : "at", call.file, call.address);
  }
}

teff_impl_block_name teff_impl_describe_block(const teff_impl_checked_block *block) {
  teff_impl_block_name name;
  char origin[sizeof block->name];
  memcpy(origin, block->name, sizeof origin);
  name_callers(block, origin, sizeof origin);
  snprintf(name.text, sizeof name.text, "%s (%zu bytes of %s memory)", origin, block->bytes,
           block->pooled ? "heap" : teff_impl_space_name(block->space));
  return name;
}

teff_impl_guards teff_impl_guards_of(const teff_impl_checked_block *block) {
  return (teff_impl_guards){
      {(unsigned char *)block->base, (unsigned char *)block->start + block->bytes}, block->serial, block->unit};
}

teff_impl_inspection teff_impl_plan_inspection(const teff_impl_checked_block *block) {
  teff_impl_inspection inspection = {.guards = teff_impl_guards_of(block), .bytes = (teff_index)block->bytes};
  memcpy(inspection.culprit, block->user, sizeof block->user);
  snprintf(inspection.complaint, sizeof inspection.complaint, "there was a write outside %s, at byte",
           teff_impl_describe_block(block).text);
  return inspection;
}

void teff_impl_retire_block(const void *pointer, bool retired) {
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (block) block->retired = retired;
  teff_impl_unlock_blocks();
}

static _Thread_local const teff_impl_launch *current;

const teff_impl_launch **teff_impl_current_launch(void) { return &current; }
