/* The view types, and TEFF_AT. */
#ifndef TEFF_CORE_VIEW_TYPE_H
#define TEFF_CORE_VIEW_TYPE_H

#include <teff/base/config.h>
#include <teff/base/twins.h>
#include <teff/core/failure.h>
#include <teff/core/range.h>

enum { TEFF_IMPL_MAX_RANK = 8 };

/* A view's private part. It holds the label itself, so that a label need not outlive the call that it was given to. */
#ifdef TEFF_CHECKED
#define TEFF_IMPL_VIEW_MARK 0x5B
typedef union {
  uint64_t word[4]; /* or else a GPU's kernel gathers the label byte by byte, even when no index is wrong */
  __extension__ struct {
    char label[29];
    __extension__ uint8_t layout : 1, mark : 7; /* tells a view from other structs among a launch's arguments */
    bool owner;
  };
} teff_impl_view_tag;
#else
typedef struct {
  char label[29];
  uint8_t layout;
  bool owner;
} teff_impl_view_tag;
#endif

/* Tells a view of a freed array from one of the array that has its address now. */
typedef struct {
  uint32_t serial;  /* from the allocation's; 0 if the data lay in none of Teff's when the view was made */
  uint32_t address; /* from `data`. If the user has changed that, the serial says nothing. */
} teff_impl_view_stamp;

/* Declares `name`, a view of `rank` dimensions. `element` may be const. Strides count elements. */
#define TEFF_VIEW_TYPE(name, element, rank) \
  TEFF_IMPL_VIEW_TYPE(name, __typeof__(element), __typeof__(element), rank, teff_index, 1)

/* The same for an offset view, whose indices start anywhere. Its `data` is the address of its first element. */
#define TEFF_OFFSET_VIEW_TYPE(name, element, rank) \
  TEFF_IMPL_VIEW_TYPE(name, __typeof__(element), __typeof__(element), rank, teff_range1, 1 + (rank))

/* An offset view is a plain one and then its first indices, so what goes by position takes either. */
#define TEFF_IMPL_VIEW_TYPE(name, Element, Twin, rank, Bound, words)       \
  typedef struct name {                                                    \
    Element *data;                                                         \
    teff_index extent[rank], stride[rank];                                 \
    teff_impl_view_tag teff_impl_tag;                                      \
    union {                                                                \
      teff_index word[words]; /* all but the first are first indices */    \
      teff_impl_view_stamp stamp;                                          \
      Twin *twin;   /* only for its type, which may be wrapped too */      \
      Bound *bound; /* only for its type, in which a dimension is given */ \
    } teff_impl_more;                                                      \
  } name;                                                                  \
  TEFF_IMPL_STATIC_ASSERT((int)(rank) >= 1 && (int)(rank) <= (int)TEFF_IMPL_MAX_RANK, "a view has a rank of 1 to 8")

#define TEFF_IMPL_VIEW_PAIR(rank, suffix, Element, Twin)                               \
  TEFF_IMPL_VIEW_TYPE(teff_view##rank##_##suffix, Element, Twin, rank, teff_index, 1); \
  TEFF_IMPL_VIEW_TYPE(teff_offset_view##rank##_##suffix, Element, Twin, rank, teff_range1, 1 + (rank))

#define TEFF_IMPL_VIEW_TYPES(suffix, Element, Twin) \
  TEFF_IMPL_VIEW_PAIR(1, suffix, Element, Twin);    \
  TEFF_IMPL_VIEW_PAIR(2, suffix, Element, Twin);    \
  TEFF_IMPL_VIEW_PAIR(3, suffix, Element, Twin);    \
  TEFF_IMPL_VIEW_PAIR(4, suffix, Element, Twin)

/* teff_view<rank>_<type> and teff_offset_view<rank>_<type>, for ranks 1 to 4 and the six reducer types. */
TEFF_IMPL_VIEW_TYPES(i32, int32_t, int32_t);
TEFF_IMPL_VIEW_TYPES(i64, teff_impl_either_i64, teff_impl_twin_i64);
TEFF_IMPL_VIEW_TYPES(u32, uint32_t, uint32_t);
TEFF_IMPL_VIEW_TYPES(u64, teff_impl_either_u64, teff_impl_twin_u64);
TEFF_IMPL_VIEW_TYPES(f32, float, float);
TEFF_IMPL_VIEW_TYPES(f64, double, double);

/* The element at these indices, as an lvalue. It evaluates each index once, and the view more than once. */
#define TEFF_AT(view, ...) TEFF_IMPL_AT(view, TEFF_IMPL_INDEX_COUNT(__VA_ARGS__), __VA_ARGS__)

#define TEFF_IMPL_AT(view, count, ...) \
  ((view).data[TEFF_IMPL_ONE_INDEX_PER_DIMENSION(view, count) + TEFF_IMPL_OFFSET(view, count, __VA_ARGS__)])

/* Zero, or else a compile error, where an expression has no room for a static assertion. */
#define TEFF_IMPL_ONE_INDEX_PER_DIMENSION(view, count) \
  ((teff_index)sizeof(char[TEFF_IMPL_RANK(view) == (count) ? 1 : -1]) - 1)

#define TEFF_IMPL_RANK(view) ((int)(sizeof((view).extent) / sizeof(teff_index)))

#define TEFF_IMPL_IS_OFFSET(view) (sizeof((view).teff_impl_more) > sizeof(teff_index))

/* The first index of dimension `d`: for a plain view, the constant 0. */
#define TEFF_IMPL_FIRST(view, d) \
  (TEFF_IMPL_IS_OFFSET(view) ? (view).teff_impl_more.word[TEFF_IMPL_IS_OFFSET(view) ? 1 + (d) : 0] : 0)

/* Every index passes through here. The `| 0` admits integers alone, as a subscript does. */
#define TEFF_IMPL_AS_INDEX(i) ((teff_index)((i) | 0))

/* <teff/core/checked_index.h> has the checked build's. */
#ifndef TEFF_CHECKED
#define TEFF_IMPL_OFFSET(view, count, ...) TEFF_IMPL_CAT(TEFF_IMPL_AT_, count)(view, __VA_ARGS__)
#define TEFF_IMPL_AT_STEP(view, d, i) ((TEFF_IMPL_AS_INDEX(i) - TEFF_IMPL_FIRST(view, d)) * (view).stride[d])
#endif

#define TEFF_IMPL_INDEX_COUNT(...) TEFF_IMPL_INDEX_COUNT_(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, )
#define TEFF_IMPL_INDEX_COUNT_(a, b, c, d, e, f, g, h, count, ...) count
#define TEFF_IMPL_AT_1(v, a) TEFF_IMPL_AT_STEP(v, 0, a)
#define TEFF_IMPL_AT_2(v, a, b) TEFF_IMPL_AT_1(v, a) + TEFF_IMPL_AT_STEP(v, 1, b)
#define TEFF_IMPL_AT_3(v, a, b, c) TEFF_IMPL_AT_2(v, a, b) + TEFF_IMPL_AT_STEP(v, 2, c)
#define TEFF_IMPL_AT_4(v, a, b, c, d) TEFF_IMPL_AT_3(v, a, b, c) + TEFF_IMPL_AT_STEP(v, 3, d)
#define TEFF_IMPL_AT_5(v, a, b, c, d, e) TEFF_IMPL_AT_4(v, a, b, c, d) + TEFF_IMPL_AT_STEP(v, 4, e)
#define TEFF_IMPL_AT_6(v, a, b, c, d, e, f) TEFF_IMPL_AT_5(v, a, b, c, d, e) + TEFF_IMPL_AT_STEP(v, 5, f)
#define TEFF_IMPL_AT_7(v, a, b, c, d, e, f, g) TEFF_IMPL_AT_6(v, a, b, c, d, e, f) + TEFF_IMPL_AT_STEP(v, 6, g)
#define TEFF_IMPL_AT_8(v, a, b, c, d, e, f, g, h) TEFF_IMPL_AT_7(v, a, b, c, d, e, f, g) + TEFF_IMPL_AT_STEP(v, 7, h)

/* How functions take a view of any type: all views of one rank are laid out alike. */
typedef struct {
  void *view;
  int rank;
  bool offset;
  size_t size; /* of an element */
} teff_impl_view_ref;

#define TEFF_IMPL_VIEW_REF(pointer) \
  teff_impl_refer(pointer, TEFF_IMPL_RANK(*(pointer)), TEFF_IMPL_IS_OFFSET(*(pointer)), sizeof *(pointer)->data)

/* The same for a view that is passed by value, and so may be const or no lvalue. The address of a call's result lasts
   only to the end of the full expression. */
#ifdef __cplusplus
template <class View> TEFF_IMPL_INLINE void *teff_impl_address_of(const View &view) { return (void *)&view; }
#define TEFF_IMPL_ADDRESS_OF(view) teff_impl_address_of(view)
#else
#define TEFF_IMPL_ADDRESS_OF(view) teff_impl_view_around((view).extent)
#endif
#define TEFF_IMPL_VIEW_REF_TO(view) \
  teff_impl_refer(TEFF_IMPL_ADDRESS_OF(view), TEFF_IMPL_RANK(view), TEFF_IMPL_IS_OFFSET(view), sizeof *(view).data)

TEFF_IMPL_INLINE void *teff_impl_view_around(const teff_index *extents) {
  return (char *)extents - offsetof(teff_view1_f64, extent);
}

typedef char *__attribute__((may_alias)) teff_impl_any_pointer;

TEFF_IMPL_INLINE teff_impl_view_ref teff_impl_refer(void *view, int rank, bool offset, size_t size) {
  const teff_impl_view_ref ref = {view, rank, offset, size};
  return ref;
}

TEFF_IMPL_INLINE teff_impl_any_pointer *teff_impl_data_of(teff_impl_view_ref ref) {
  return (teff_impl_any_pointer *)ref.view;
}

TEFF_IMPL_INLINE teff_index *teff_impl_extents_of(teff_impl_view_ref ref) {
  return (teff_index *)((char *)ref.view + offsetof(teff_view1_f64, extent));
}

TEFF_IMPL_INLINE teff_index *teff_impl_strides_of(teff_impl_view_ref ref) {
  return teff_impl_extents_of(ref) + ref.rank;
}

TEFF_IMPL_INLINE teff_impl_view_tag *teff_impl_tag_of(teff_impl_view_ref ref) {
  return (teff_impl_view_tag *)(teff_impl_strides_of(ref) + ref.rank);
}

TEFF_IMPL_INLINE teff_impl_view_stamp *teff_impl_stamp_of(teff_impl_view_ref ref) {
  return (teff_impl_view_stamp *)((char *)teff_impl_tag_of(ref) + offsetof(teff_view1_f64, teff_impl_more) -
                                  offsetof(teff_view1_f64, teff_impl_tag));
}

/* Only an offset view has them. */
TEFF_IMPL_INLINE teff_index *teff_impl_firsts_of(teff_impl_view_ref ref) {
  return (teff_index *)(teff_impl_stamp_of(ref) + 1);
}

TEFF_IMPL_INLINE teff_range1 teff_impl_indices_of(teff_impl_view_ref ref, int d) {
  const teff_index first = ref.offset ? teff_impl_firsts_of(ref)[d] : 0;
  return teff_range(first, (teff_index)((uint64_t)first + (uint64_t)teff_impl_extents_of(ref)[d]));
}

/* The indices that any view has in a dimension, for a launch or a subview. Kernels may call it too. A
   dimension that the view lacks is reported as a kernel's failure is, and gives an empty range. */
#define teff_view_range(view, dimension) teff_impl_view_range(TEFF_IMPL_VIEW_REF_TO(view), dimension)

TEFF_IMPL_INLINE teff_range1 teff_impl_view_range(teff_impl_view_ref view, int dimension) {
  if (dimension >= 0 && dimension < view.rank) return teff_impl_indices_of(view, dimension);
  teff_impl_fail("teff_view_range", "the view has no dimension", teff_impl_signed(dimension));
  return teff_range(0, 0);
}

TEFF_IMPL_INLINE uint32_t teff_impl_stamp_address(const void *data) {
  return (uint32_t)((uint64_t)(uintptr_t)data >> 32) ^ (uint32_t)(uintptr_t)data;
}

/* For capturing and checking the views that a macro is given. */
#ifdef __cplusplus
#define TEFF_IMPL_AUTO auto
#define TEFF_IMPL_NO_BOUND
#else
#define TEFF_IMPL_AUTO __auto_type
#define TEFF_IMPL_NO_BOUND 0
#endif

#define TEFF_IMPL_CONST_DATA(view) const __typeof__(*(view).data) *
#define TEFF_IMPL_READ_ONLY(view) TEFF_IMPL_SAME_TYPE(__typeof__(&*(view).data), TEFF_IMPL_CONST_DATA(view))

#define TEFF_IMPL_REQUIRE_WRITABLE(view) \
  TEFF_IMPL_STATIC_ASSERT(!TEFF_IMPL_READ_ONLY(view), "the view's elements are const")
#define TEFF_IMPL_REQUIRE_SAME_ELEMENT(a, b)                                                     \
  TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_SAME_TYPE(TEFF_IMPL_CONST_DATA(a), TEFF_IMPL_CONST_DATA(b)), \
                          "the views' element types differ")
#define TEFF_IMPL_REQUIRE_ALIKE_ELEMENTS(a, b) \
  TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE((a).data, (b).data), "the views' element types differ")
#define TEFF_IMPL_REQUIRE_SAME_RANK(a, b) \
  TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_RANK(a) == TEFF_IMPL_RANK(b), "the views' ranks differ")
#define TEFF_IMPL_REQUIRE_EACH_DIMENSION(view, count) \
  TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_RANK(view) == (int)(count), "give one argument for each dimension")

/* Declares teff_impl_bounds, an array of the variable arguments: extents, or an offset view's ranges. Without its last
   element a bare number could start a range. */
#define TEFF_IMPL_BOUNDS(view, ...)                                                                  \
  const __typeof__(*(view).teff_impl_more.bound) teff_impl_last = {TEFF_IMPL_NO_BOUND},              \
                                                 teff_impl_bounds[] = {__VA_ARGS__, teff_impl_last}; \
  TEFF_IMPL_REQUIRE_EACH_DIMENSION(view, sizeof teff_impl_bounds / sizeof teff_impl_last - 1)

#ifdef TEFF_CHECKED
#include <teff/core/checked_index.h>
#endif

#endif
