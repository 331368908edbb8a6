/* Which managed memory a GPU might still be working on, had it been given the same calls. */
#include "checked.h"

/* Uses beyond these go unwatched, as each may split a mapping, and no launch may fail for want of room to watch it. */
enum { MOST_USES = 4096 };

/* A wait for the stream `via` finishes the block's work on the stream `origin`. */
typedef struct {
  teff_impl_checked_block *block;
  const teff_stream *origin, *via;
} use;

/* Under the lock. */
static use uses[MOST_USES];
static size_t count;

static void drop(const teff_impl_checked_block *block, const teff_stream *origin, bool any_origin) {
  for (size_t n = block->busy ? count : 0; n-- > 0;)
    if (uses[n].block == block && (any_origin || uses[n].origin == origin)) uses[n] = uses[--count];
}

static void update(teff_impl_checked_block *block) {
  block->busy = false;
  for (size_t n = 0; n < count; n++) block->busy |= uses[n].block == block;
  teff_impl_backend_protect(block);
}

static void finish(use done) {
  drop(done.block, done.origin, false);
  update(done.block);
}

static bool add(use wanted) {
  for (size_t n = 0; n < count; n++)
    if (uses[n].block == wanted.block && uses[n].origin == wanted.origin && uses[n].via == wanted.via) return true;
  if (count == MOST_USES) return false;
  uses[count++] = wanted;
  return true;
}

void teff_impl_backend_hand_over(teff_impl_checked_block *block, teff_stream *stream) {
  if (block->space != TEFF_MANAGED || (count == MOST_USES && !block->busy)) return;
  if (!stream) stream = teff_stream_current();
  drop(block, stream, false);
  block->busy |= add((use){block, stream, stream});
  teff_impl_backend_protect(block);
}

/* Dropping only ever moves uses down from the end, so going downwards misses none. */
void teff_impl_finish_stream(const teff_stream *stream) {
  teff_impl_lock_blocks();
  for (size_t n = count; n-- > 0;)
    if (n < count && uses[n].via == stream) finish(uses[n]);
  teff_impl_unlock_blocks();
}

void teff_impl_finish_streams(void) {
  teff_impl_lock_blocks();
  while (count) {
    teff_impl_checked_block *const block = uses[--count].block;
    block->busy = false;
    teff_impl_backend_protect(block);
  }
  teff_impl_unlock_blocks();
}

void teff_impl_chain_streams(const teff_stream *stream, const teff_stream *other) {
  teff_impl_lock_blocks();
  bool noted = true;
  for (size_t n = 0; n < count; n++)
    if (uses[n].via == other) noted &= add((use){uses[n].block, uses[n].origin, stream});
  if (!noted) teff_impl_finish_stream(other); /* better to miss a fault than to invent one */
  teff_impl_unlock_blocks();
}

void teff_impl_forget_uses(const teff_impl_checked_block *block) {
  teff_impl_lock_blocks();
  drop(block, NULL, true);
  teff_impl_unlock_blocks();
}
