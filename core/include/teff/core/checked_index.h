/* The checked build's test of a view's indices. <teff/core/view_type.h> ends by reading this. Tags go by value, as a
   pointer to one would keep the whole view out of registers. */
#ifndef TEFF_CORE_CHECKED_INDEX_H
#define TEFF_CORE_CHECKED_INDEX_H

#include <teff/core/checked_text.h>
#include <teff/core/view_type.h>

#if defined(TEFF_CHECKED) && defined(TEFF_IMPL_DEVICE_PASS)

#define TEFF_IMPL_OFFSET(view, count, ...)                                                      \
  teff_impl_checked_offset(__func__, (view).teff_impl_tag, count, (view).extent, (view).stride, \
                           TEFF_IMPL_IS_OFFSET(view), (view).teff_impl_more.word + 1,           \
                           TEFF_IMPL_EIGHT_INDICES(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0))
#define TEFF_IMPL_EIGHT_INDICES(a, b, c, d, e, f, g, h, ...)                                                         \
  TEFF_IMPL_AS_INDEX(a), TEFF_IMPL_AS_INDEX(b), TEFF_IMPL_AS_INDEX(c), TEFF_IMPL_AS_INDEX(d), TEFF_IMPL_AS_INDEX(e), \
      TEFF_IMPL_AS_INDEX(f), TEFF_IMPL_AS_INDEX(g), TEFF_IMPL_AS_INDEX(h)

TEFF_IMPL_COLD void teff_impl_refuse_index(const char *function, teff_impl_view_tag tag, int dimension,
                                           teff_index first, teff_index extent, teff_index index) {
  teff_impl_text text = teff_impl_no_text();
  teff_impl_add_words(&text, "view \"");
  teff_impl_add_words(&text, (const char *)tag.word);
  teff_impl_add_words(&text, "\" has the extent ");
  teff_impl_add_number(&text, extent);
  if (first) teff_impl_add_words(&text, " from the index ");
  if (first) teff_impl_add_number(&text, first);
  teff_impl_add_words(&text, " in dimension ");
  teff_impl_add_number(&text, dimension);
  teff_impl_add_words(&text, ", and no index");
  teff_impl_fail(function, text.chars, teff_impl_signed(index));
}

/* A thread goes on after a fault, so each branch has to meet again, and there is only one for all the indices. The
   offset is summed before it, where neighbouring elements can share the work, and so may wrap. */
TEFF_IMPL_INLINE teff_index teff_impl_checked_offset(const char *function, teff_impl_view_tag tag, int rank,
                                                     const teff_index *extent, const teff_index *stride, bool is_offset,
                                                     const teff_index *first, teff_index a, teff_index b, teff_index c,
                                                     teff_index d, teff_index e, teff_index f, teff_index g,
                                                     teff_index h) {
  const teff_index index[TEFF_IMPL_MAX_RANK] = {a, b, c, d, e, f, g, h};
  uint64_t offset = 0, from_first[TEFF_IMPL_MAX_RANK];
  bool inside = true;
  for (int n = 0; n < rank; n++) {
    from_first[n] = (uint64_t)index[n] - (is_offset ? (uint64_t)first[n] : 0);
    offset += from_first[n] * (uint64_t)stride[n];
    inside &= from_first[n] < (uint64_t)extent[n];
  }
  if (__builtin_expect(inside, 1)) return (teff_index)offset;

  /* Only constant subscripts leave the arrays in registers. */
  int dimension = 0;
  teff_index its_first = 0, its_extent = 0, its_index = 0;
  for (int n = rank - 1; n >= 0; n--)
    if (from_first[n] >= (uint64_t)extent[n])
      dimension = n, its_first = is_offset ? first[n] : 0, its_extent = extent[n], its_index = index[n];
  teff_impl_refuse_index(function, tag, dimension, its_first, its_extent, its_index);
  return 0;
}

#elif defined(TEFF_CHECKED)

#define TEFF_IMPL_OFFSET(view, count, ...) TEFF_IMPL_CAT(TEFF_IMPL_AT_, count)(view, __VA_ARGS__)
#define TEFF_IMPL_AT_STEP(view, d, i)                                                                     \
  (teff_impl_checked_index(__func__, (view).teff_impl_tag, d, TEFF_IMPL_FIRST(view, d), (view).extent[d], \
                           TEFF_IMPL_AS_INDEX(i)) *                                                       \
   (view).stride[d])

TEFF_IMPL_BEGIN_C
/* Ends the process, as a memory fault would. If it could return, a stencil would take several times as long. */
void teff_impl_refuse_index(const char *function, teff_impl_view_tag tag, int dimension, teff_index first,
                            teff_index extent, teff_index index) __attribute__((cold, noreturn));
TEFF_IMPL_END_C

TEFF_IMPL_INLINE teff_index teff_impl_checked_index(const char *function, teff_impl_view_tag tag, int dimension,
                                                    teff_index first, teff_index extent, teff_index index) {
  const uint64_t from_first = (uint64_t)index - (uint64_t)first;
  if (__builtin_expect(from_first < (uint64_t)extent, 1)) return (teff_index)from_first;
  /* Given the tag itself, gcc copies it to memory before the test. */
  const teff_impl_view_tag copy = {{tag.word[0], tag.word[1], tag.word[2], tag.word[3]}};
  teff_impl_refuse_index(function, copy, dimension, first, extent, index);
}

#endif
#endif
