/* Keeping host code out of device memory. A protection key lets each thread open all of it for itself, at no cost.
   Without one, the blocks that kernels use are open to every thread while any thread is in a kernel. */
#define _GNU_SOURCE
#include "checked.h"

#include <teff/core/checked_guards.h>

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

/* An open block keeps its neighbours' mappings from merging, and Linux allows a process 65530 of them. */
enum { MOST_OPEN = 8192 };

/* Copies and sorts do not say what they touch. Up to this many blocks they open all, as a debugger would stop at the
   faults that otherwise tell. */
enum { FEW_BLOCKS = 128, MOST_REPEATS = 64 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static teff_impl_guard_mode mode;
static int key;
static _Thread_local int depth;

/* Without a key; under the lock. The open blocks are a ring of addresses, since any may be freed meanwhile. */
static int64_t threads_inside;
static const char *open_blocks[MOST_OPEN];
static size_t openings;
static bool all_open;

static void choose_mode(void) {
  mode = teff_impl_checked_settings()->guard;
  if (mode == TEFF_IMPL_GUARD_KEYS && (key = pkey_alloc(0, PKEY_DISABLE_ACCESS)) <= 0) mode = TEFF_IMPL_GUARD_PAGES;
}

bool teff_impl_is_guarded(teff_space space) {
  pthread_once(&once, choose_mode);
  return mode != TEFF_IMPL_GUARD_OFF && (space == TEFF_DEVICE || space == TEFF_MANAGED);
}

bool teff_impl_set_access(char *pages, size_t bytes, bool closed) {
  return mode == TEFF_IMPL_GUARD_KEYS ? pkey_mprotect(pages, bytes, PROT_READ | PROT_WRITE, closed ? key : 0) == 0
                                      : mprotect(pages, bytes, closed ? PROT_NONE : PROT_READ | PROT_WRITE) == 0;
}

/* A refusal, for want of room for one more mapping, leaves the block as it was. */
static void set_closed(teff_impl_checked_block *block, bool closed) {
  if (closed != block->closed && teff_impl_set_access(block->base, block->total, closed)) block->closed = closed;
}

bool teff_impl_guards_by_pages(void) { return mode == TEFF_IMPL_GUARD_PAGES; }

const teff_impl_checked_block *teff_impl_find_wall(const char *address) {
  const size_t back = (uintptr_t)address % page_bytes() + page_bytes();
  const teff_impl_checked_block *const block = (uintptr_t)address > back ? teff_impl_find_block(address - back) : NULL;
  return block && teff_impl_is_guarded(block->space) && !block->freed ? block : NULL;
}

static bool is_off_limits(const teff_impl_checked_block *block) {
  return (block->space == TEFF_DEVICE || block->busy) && block->loans == 0;
}

static void close_again(const char *base) {
  teff_impl_checked_block *const block = teff_impl_find_block(base);
  if (!block || !block->opened) return;
  block->opened = false;
  if (!block->sealed) set_closed(block, is_off_limits(block));
}

/* The one that has been open longest may have to make room. If it is still in use, a fault opens it again. */
void teff_impl_open_block(teff_impl_checked_block *block) {
  if (mode != TEFF_IMPL_GUARD_PAGES || !teff_impl_is_guarded(block->space) || block->sealed) return;
  if (!block->opened) {
    const char **const place = &open_blocks[openings % MOST_OPEN];
    if (openings++ >= MOST_OPEN) close_again(*place);
    *place = block->base;
    block->opened = true;
  }
  set_closed(block, false);
}

/* Another thread may have opened the block first. An access that goes on faulting has another cause. */
bool teff_impl_open_after_fault(const void *address) {
  static _Thread_local const void *last;
  static _Thread_local int repeats;
  if (mode != TEFF_IMPL_GUARD_PAGES || depth == 0) return false;
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(address);
  repeats = block && !block->closed && address == last ? repeats + 1 : 0;
  last = address;
  if (block) teff_impl_open_block(block);
  const bool open = block && !block->closed && !block->sealed;
  teff_impl_unlock_blocks();
  return open && repeats < MOST_REPEATS;
}

void teff_impl_backend_protect(teff_impl_checked_block *block) {
  if (!teff_impl_is_guarded(block->space) || block->sealed) return;
  if (block->freed)
    block->sealed = mprotect(block->base, block->total, PROT_NONE) == 0;
  else if (threads_inside > 0 && is_off_limits(block) && !block->closed)
    teff_impl_open_block(block);
  else
    set_closed(block, is_off_limits(block));
}

/* A blocked fault would end the process, where it is meant to open a block. */
static void accept_faults(void) {
  static _Thread_local bool accepted;
  if (accepted) return;
  accepted = true;
  sigset_t faults;
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
}

static bool enter_without_key(const teff_impl_launch *launch) {
  accept_faults();
  teff_impl_lock_blocks();
  const bool first = threads_inside++ == 0;
  if (!launch && !all_open && teff_impl_block_count() <= FEW_BLOCKS) {
    all_open = true;
    for (teff_impl_checked_block *block = teff_impl_oldest_block(); block; block = block->newer)
      teff_impl_open_block(block);
  }
  teff_impl_unlock_blocks();
  return first && !launch;
}

static void leave_without_key(void) {
  teff_impl_lock_blocks();
  if (--threads_inside == 0) {
    for (size_t n = 0; n < openings && n < MOST_OPEN; n++) close_again(open_blocks[n]);
    openings = 0;
    all_open = false;
  }
  teff_impl_unlock_blocks();
}

bool teff_impl_open_device(const teff_impl_launch *launch) {
  if (depth++ > 0) return false;
  *teff_impl_current_launch() = launch;
  pthread_once(&once, choose_mode);
  if (mode == TEFF_IMPL_GUARD_KEYS) pkey_set(key, 0);
  return mode == TEFF_IMPL_GUARD_PAGES && enter_without_key(launch);
}

void teff_impl_leave_device(const bool *unused) {
  (void)unused;
  if (--depth > 0) return;
  *teff_impl_current_launch() = NULL;
  if (mode == TEFF_IMPL_GUARD_KEYS) pkey_set(key, PKEY_DISABLE_ACCESS);
  if (mode == TEFF_IMPL_GUARD_PAGES) leave_without_key();
}

bool teff_impl_backend_peek(void *destination, const void *source, size_t bytes, teff_space space) {
  (void)space;
  if (mode != TEFF_IMPL_GUARD_PAGES) {
    teff_impl_open_device(NULL);
    memcpy(destination, source, bytes);
    teff_impl_leave_device(NULL);
    return true;
  }
  teff_impl_lock_blocks();
  teff_impl_checked_block *block = teff_impl_find_block(source);
  if (!block) block = teff_impl_find_block(destination);
  const bool closed = block && block->closed;
  if (closed) set_closed(block, false);
  const bool open = !block || !block->closed;
  if (open) memcpy(destination, source, bytes);
  if (closed) set_closed(block, true);
  teff_impl_unlock_blocks();
  return open;
}

bool teff_impl_backend_reaches(const char *call, const void *pointer) {
  (void)call, (void)pointer;
  return false;
}

/* The launching thread has not left the device yet. */
void teff_impl_backend_inspect(const teff_impl_checked_block *block, teff_stream *stream) {
  (void)stream;
  teff_impl_open_block(teff_impl_find_block(block->base));
  const teff_impl_guards guards = teff_impl_guards_of(block);
  if (teff_impl_guards_are_whole(&guards)) return;
  const teff_impl_inspection inspection = teff_impl_plan_inspection(block);
  teff_impl_inspect(&inspection);
}
