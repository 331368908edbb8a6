/* Which managed memory a GPU might still be working on, had it been given the same calls. */
#include "checked.h"

#include <stdlib.h>

/* A wait for the stream `via` finishes the block's work on the stream `origin`. */
typedef struct use {
  struct use *next;
  teff_impl_checked_block *block;
  const teff_stream *origin, *via;
} use;

static use *uses; /* under the lock */

static const use *find_via(const teff_stream *via) {
  const use *found = uses;
  while (found && found->via != via) found = found->next;
  return found;
}

static void drop(const teff_impl_checked_block *block, const teff_stream *origin, bool any_origin) {
  for (use **link = &uses; *link;) {
    use *const old = *link;
    const bool matches = old->block == block && (any_origin || old->origin == origin);
    if (matches) {
      *link = old->next;
      free(old);
    } else {
      link = &old->next;
    }
  }
}

static void update(teff_impl_checked_block *block) {
  block->busy = false;
  for (const use *other = uses; other; other = other->next) block->busy |= other->block == block;
  teff_impl_backend_protect(block);
}

static void finish(use done) {
  drop(done.block, done.origin, false);
  update(done.block);
}

static bool add(use wanted) {
  for (const use *other = uses; other; other = other->next)
    if (other->block == wanted.block && other->origin == wanted.origin && other->via == wanted.via) return true;
  use *const added = malloc(sizeof *added);
  if (!added) return false;
  *added = wanted;
  added->next = uses;
  uses = added;
  return true;
}

void teff_impl_backend_hand_over(teff_impl_checked_block *block, teff_stream *stream) {
  if (block->space != TEFF_MANAGED) return;
  teff_impl_start("teff"); /* or else teff_free would see nothing to wait for */
  drop(block, stream, false);
  add((use){NULL, block, stream, stream});
  update(block);
}

void teff_impl_finish_stream(const teff_stream *stream) {
  teff_impl_lock_blocks();
  for (const use *done; (done = find_via(stream));) finish(*done);
  teff_impl_unlock_blocks();
}

void teff_impl_finish_streams(void) {
  teff_impl_lock_blocks();
  while (uses) finish(*uses);
  teff_impl_unlock_blocks();
}

void teff_impl_chain_streams(const teff_stream *stream, const teff_stream *other) {
  teff_impl_lock_blocks();
  bool noted = true;
  for (const use *old = uses; old; old = old->next)
    if (old->via == other) noted &= add((use){NULL, old->block, old->origin, stream});
  /* Out of memory, it is better to miss a fault than to invent one. */
  if (!noted) teff_impl_finish_stream(other);
  teff_impl_unlock_blocks();
}

void teff_impl_forget_uses(const teff_impl_checked_block *block) {
  teff_impl_lock_blocks();
  drop(block, NULL, true);
  teff_impl_unlock_blocks();
}
