/* The checked build's test of a view's indices. <teff/core/view_type.h> ends by reading this. */
#ifndef TEFF_CORE_CHECKED_INDEX_H
#define TEFF_CORE_CHECKED_INDEX_H

#include <teff/core/checked_text.h>
#include <teff/core/view_type.h>

#ifdef TEFF_CHECKED

/* A tag as plain words. A pointer to the tag would keep the whole view out of registers. */
typedef struct {
  uint64_t word[4];
} teff_impl_tag_words;

#ifdef TEFF_IMPL_DEVICE_PASS
TEFF_IMPL_COLD void teff_impl_refuse_index(const char *function, teff_impl_tag_words tag, int dimension,
                                           teff_index extent, teff_index index) {
  teff_impl_text text = teff_impl_no_text();
  teff_impl_add_words(&text, "view \"");
  teff_impl_add_words(&text, (const char *)tag.word);
  teff_impl_add_words(&text, "\" has the extent ");
  teff_impl_add_number(&text, extent);
  teff_impl_add_words(&text, " in dimension ");
  teff_impl_add_number(&text, dimension);
  teff_impl_add_words(&text, ", and no index");
  teff_impl_fail(function, text.chars, teff_impl_signed(index));
}
#else
TEFF_IMPL_BEGIN_C
/* Ends the process, as a memory fault would. If it could return, a stencil would take several times as long. */
void teff_impl_refuse_index(const char *function, teff_impl_tag_words tag, int dimension, teff_index extent,
                            teff_index index) __attribute__((cold, noreturn));
TEFF_IMPL_END_C
#endif

TEFF_IMPL_INLINE teff_index teff_impl_checked_index(const char *function, teff_impl_view_tag tag, int dimension,
                                                    teff_index extent, teff_index index) {
  if (__builtin_expect((uint64_t)index < (uint64_t)extent, 1)) return index;
  teff_impl_tag_words words;
  memcpy(&words, &tag, sizeof words);
  teff_impl_refuse_index(function, words, dimension, extent, index);
  return 0;
}

#endif
#endif
