/* The search for pointers. C cannot ask where a type has them, so each aligned word is tried. */
#include "reach.h"

/* What a launch earns each block that it reaches. A block with no pointers is searched when it has earned its size. */
enum { CREDIT_BYTES = 32 * 1024 };

static uint64_t visits;

static void add(teff_impl_reach *reach, teff_impl_checked_block *block, teff_impl_link link) {
  if (!block || block->freed || block->space == TEFF_HOST)
    teff_impl_append(&reach->suspects, &link, sizeof link);
  else if (block->visit != visits && teff_impl_append(&reach->blocks, &link, sizeof link))
    block->visit = visits;
}

/* Whether any word leads out of `own`, which is NULL for an argument. Other threads may be writing the words. */
static __attribute__((no_sanitize("thread"))) bool search(teff_impl_reach *reach, const teff_impl_zones *zones,
                                                          teff_impl_link link, size_t bytes,
                                                          const teff_impl_checked_block *own) {
  teff_impl_checked_block *target = NULL;
  bool found = false;
  for (char *word = link.word, *const end = word + bytes - bytes % sizeof word; word < end; word += sizeof word) {
    const char *value;
    memcpy(&value, word, sizeof value);
    if (__builtin_expect(!teff_impl_may_be_address(zones, (uintptr_t)value), 1) || teff_impl_block_holds(own, value))
      continue;
    if (!teff_impl_block_holds(target, value)) target = teff_impl_find_block(value);
    add(reach, target, (teff_impl_link){value, word, link.argument, link.holder});
    found = true;
  }
  return found;
}

teff_impl_reach teff_impl_find_reach(const teff_impl_checked_launch *checked, bool thorough) {
  const teff_impl_zones *const zones = teff_impl_used_zones(thorough);
  teff_impl_reach reach = {0};
  visits++;
  for (size_t n = 0; n < checked->count; n++) {
    const teff_impl_argument *const argument = &checked->arguments[n];
    search(&reach, zones, (teff_impl_link){NULL, (char *)argument->value, n + 1, 0}, argument->size, NULL);
  }
  for (size_t n = 0; n < reach.blocks.count; n++) {
    const teff_impl_link link = ((teff_impl_link *)reach.blocks.items)[n];
    teff_impl_checked_block *const block = teff_impl_find_block(link.value);
    teff_impl_open_block(block);
    block->credit += CREDIT_BYTES;
    if (!thorough && block->launched && !block->has_pointers && block->credit < block->bytes) continue;
    block->credit = 0;
    block->has_pointers =
        search(&reach, zones, (teff_impl_link){NULL, block->start, link.argument, n + 1}, block->bytes, block);
  }
  return reach;
}
