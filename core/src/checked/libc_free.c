/* Naming the C library's free and realloc of Teff's memory. The linker sends a program's calls here, and passes the
   rest on to whichever allocator it has, a sanitizer's included. */
#define _GNU_SOURCE
#include "blocks.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>

/* A bit for each aligned address, in regions that are made when needed. It is read without a lock, since free is called
   under any. */
enum { REGION_BITS = 28, REGIONS = 1 << 20, WORD_SPAN = 64 * TEFF_IMPL_ALIGNMENT };
static _Atomic(_Atomic uint64_t *) regions[REGIONS];

static _Atomic uint64_t *word_for(uintptr_t address, bool make) {
  if ((uint64_t)address >> REGION_BITS >= REGIONS || address % TEFF_IMPL_ALIGNMENT) return NULL;
  _Atomic uint64_t *region = regions[address >> REGION_BITS];
  if (!region && make) {
    void *const pages = mmap(NULL, (1 << REGION_BITS) / WORD_SPAN * sizeof *region, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages != MAP_FAILED) regions[address >> REGION_BITS] = region = pages;
  }
  return region ? region + address % (1 << REGION_BITS) / WORD_SPAN : NULL;
}

static uint64_t bit_for(uintptr_t address) { return UINT64_C(1) << address % WORD_SPAN / TEFF_IMPL_ALIGNMENT; }

void teff_impl_keep_from_libc(const void *start, bool keep) {
  const uintptr_t address = (uintptr_t)start;
  _Atomic uint64_t *const word = word_for(address, keep);
  if (word) *word = keep ? *word | bit_for(address) : *word & ~bit_for(address);
}

static bool refuse(const char *call, const void *pointer) {
  _Atomic uint64_t *const word = word_for((uintptr_t)pointer, false);
  if (!word || !(*word & bit_for((uintptr_t)pointer))) return false;
  teff_impl_lock_blocks();
  const teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  const teff_impl_block_name name = block ? teff_impl_describe_block(block) : (teff_impl_block_name){"Teff's"};
  const bool freed = !block || block->freed;
  teff_impl_unlock_blocks();
  teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is %s, which %s", call, pointer, name.text,
                  freed ? "has been freed already" : "is not from malloc; Teff must free it");
  errno = EINVAL;
  return true;
}

void real_free(void *pointer) __asm__("__real_free");
void *real_realloc(void *pointer, size_t bytes) __asm__("__real_realloc");
void *real_reallocarray(void *pointer, size_t count, size_t size) __asm__("__real_reallocarray");
void teff_impl_wrap_free(void *pointer) __asm__("__wrap_free");
void *teff_impl_wrap_realloc(void *pointer, size_t bytes) __asm__("__wrap_realloc");
void *teff_impl_wrap_reallocarray(void *pointer, size_t count, size_t size) __asm__("__wrap_reallocarray");

void teff_impl_wrap_free(void *pointer) {
  if (!refuse("free", pointer)) real_free(pointer);
}

void *teff_impl_wrap_realloc(void *pointer, size_t bytes) {
  return refuse("realloc", pointer) ? NULL : real_realloc(pointer, bytes);
}

void *teff_impl_wrap_reallocarray(void *pointer, size_t count, size_t size) {
  return refuse("reallocarray", pointer) ? NULL : real_reallocarray(pointer, count, size);
}
