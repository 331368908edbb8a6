/* Keeping host code out of device memory. A protection key lets each thread open all of it for itself, at no cost.
   Without one, the pages are open to every thread while any thread is in a kernel. */
#define _GNU_SOURCE
#include "checked.h"

#include <teff/core/checked_guards.h>
#include <teff/openmp/schedule.h>

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PARALLEL_BYTES = 256 * 1024 };

/* A wall keeps neighbouring mappings from merging, and Linux allows a process 65530 of them. */
enum { MOST_WALLS = 8192 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static teff_impl_guard_mode mode;
static int key;
static int64_t threads_inside; /* without a key; under the lock */
static _Thread_local int depth;

static void choose_mode(void) {
  mode = teff_impl_checked_settings()->guard;
  if (mode == TEFF_IMPL_GUARD_KEYS && (key = pkey_alloc(0, PKEY_DISABLE_ACCESS)) <= 0) mode = TEFF_IMPL_GUARD_PAGES;
}

static bool is_guarded(teff_space space) {
  pthread_once(&once, choose_mode);
  return mode != TEFF_IMPL_GUARD_OFF && (space == TEFF_DEVICE || space == TEFF_MANAGED);
}

static size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static size_t mapped_bytes(const teff_impl_checked_block *block) {
  return ((block->total - 1) / page_bytes() + 1 + block->walled) * page_bytes();
}

/* A closed page follows the block, to stop a long overrun before it has wrecked whatever the system put there. */
static char *map(teff_impl_checked_block *block) {
  teff_impl_lock_blocks();
  block->walled = !teff_impl_nth_block(MOST_WALLS);
  teff_impl_unlock_blocks();
  char *const pages = mmap(NULL, mapped_bytes(block), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return NULL;
  if (block->walled) mprotect(pages + mapped_bytes(block) - page_bytes(), page_bytes(), PROT_NONE);
  /* mprotect takes time for each page. */
  if (mode == TEFF_IMPL_GUARD_PAGES) madvise(pages, block->total, MADV_HUGEPAGE);
  return pages;
}

const teff_impl_checked_block *teff_impl_find_wall(const char *address) {
  const size_t back = (uintptr_t)address % page_bytes() + page_bytes();
  const teff_impl_checked_block *const block = (uintptr_t)address > back ? teff_impl_find_block(address - back) : NULL;
  return block && block->walled && !block->freed ? block : NULL;
}

teff_status teff_impl_backend_obtain_block(const char *call, teff_impl_checked_block *block, bool zeroed) {
  (void)call;
  if (is_guarded(block->space)) {
    block->base = map(block);
    teff_impl_watch_faults();
  } else {
    block->base = aligned_alloc(TEFF_IMPL_ALIGNMENT, block->total);
  }
  if (!block->base) return TEFF_OK;
#pragma omp parallel if (block->total >= PARALLEL_BYTES)
  {
    const teff_impl_span mine = teff_impl_share((teff_index)block->total, omp_get_thread_num(), omp_get_num_threads());
    memset(block->base + mine.first, zeroed ? 0 : TEFF_IMPL_POISON, (size_t)(mine.last - mine.first));
  }
  return TEFF_OK;
}

void teff_impl_backend_release_block(teff_impl_checked_block *block) {
  teff_impl_forget_uses(block);
  if (is_guarded(block->space))
    munmap(block->base, mapped_bytes(block));
  else
    free(block->base);
}

/* A refusal, for want of room for one more mapping, leaves the block as it was. */
void teff_impl_backend_protect(teff_impl_checked_block *block) {
  if (!is_guarded(block->space) || block->sealed) return;
  if (block->freed) {
    block->sealed = mprotect(block->base, block->total, PROT_NONE) == 0;
    return;
  }
  const bool close = (block->space == TEFF_DEVICE || block->busy) && block->loans == 0 && threads_inside == 0;
  if (close == block->closed) return;
  const int refused = mode == TEFF_IMPL_GUARD_KEYS
                          ? pkey_mprotect(block->base, block->total, PROT_READ | PROT_WRITE, close ? key : 0)
                          : mprotect(block->base, block->total, close ? PROT_NONE : PROT_READ | PROT_WRITE);
  if (!refused) block->closed = close;
}

static void count_thread(int change) {
  teff_impl_lock_blocks();
  threads_inside += change;
  if (threads_inside == (change > 0))
    for (size_t n = 0; teff_impl_nth_block(n); n++) teff_impl_backend_protect(teff_impl_nth_block(n));
  teff_impl_unlock_blocks();
}

void teff_impl_enter_device(const teff_impl_launch *launch) {
  if (depth++ > 0) return;
  *teff_impl_current_launch() = launch;
  pthread_once(&once, choose_mode);
  if (mode == TEFF_IMPL_GUARD_KEYS) pkey_set(key, 0);
  if (mode == TEFF_IMPL_GUARD_PAGES) count_thread(1);
}

void teff_impl_leave_device(const bool *unused) {
  (void)unused;
  if (--depth > 0) return;
  *teff_impl_current_launch() = NULL;
  if (mode == TEFF_IMPL_GUARD_KEYS) pkey_set(key, PKEY_DISABLE_ACCESS);
  if (mode == TEFF_IMPL_GUARD_PAGES) count_thread(-1);
}

bool teff_impl_backend_peek(void *destination, const void *source, size_t bytes, teff_space space) {
  (void)space;
  TEFF_IMPL_AS_DEVICE { memcpy(destination, source, bytes); }
  return true;
}

bool teff_impl_backend_reaches(const char *call, const void *pointer) {
  (void)call, (void)pointer;
  return false;
}

void teff_impl_backend_before_launch(const teff_impl_launch *launch) {
  if (is_guarded(TEFF_DEVICE)) teff_impl_watch_faults();
  teff_impl_enter_device(launch);
}

/* The launching thread has not left the device yet. */
void teff_impl_backend_inspect(const teff_impl_checked_block *block, teff_stream *stream) {
  (void)stream;
  const teff_impl_guards guards = teff_impl_guards_of(block);
  if (teff_impl_guards_are_whole(&guards)) return;
  const teff_impl_inspection inspection = teff_impl_plan_inspection(block);
  teff_impl_inspect(&inspection);
}
