/* Making, destroying, copying and filling views. Each call is for host code, evaluates its arguments once, and is an
   expression of type teff_status; docs/views.md has the rules. */
#ifndef TEFF_CORE_VIEW_H
#define TEFF_CORE_VIEW_H

#include <teff/core/memory.h>
#include <teff/core/view_type.h>

TEFF_IMPL_BEGIN_C

/* The order of an array's elements in memory. */
typedef enum teff_layout {
  TEFF_LAYOUT_RIGHT = 0, /* C's order: the last index has stride 1 */
  TEFF_LAYOUT_LEFT = 1   /* Fortran's order: the first index has stride 1 */
} teff_layout;

/* teff_view_create(&view, label, space, layout, extents...) makes the owner of a new, zeroed array. */
#define teff_view_create(out, label, space, layout, ...)                                     \
  __extension__({                                                                            \
    TEFF_IMPL_EXTENTS(*(out), __VA_ARGS__);                                                  \
    teff_impl_view_create(TEFF_IMPL_VIEW_REF(out), label, space, layout, teff_impl_extents); \
  })

/* teff_view_create_async(&view, label, stream, layout, extents...) does the same with a temporary. */
#define teff_view_create_async(out, label, stream, layout, ...)                                     \
  __extension__({                                                                                   \
    TEFF_IMPL_EXTENTS(*(out), __VA_ARGS__);                                                         \
    teff_impl_view_create_async(TEFF_IMPL_VIEW_REF(out), label, stream, layout, teff_impl_extents); \
  })

/* teff_view_wrap(&view, label, pointer, layout, extents...) views memory that stays the caller's. An owner that wraps
   its own `data`, to take another shape, stays the owner. */
#define teff_view_wrap(out, label, pointer, layout, ...)                                                            \
  __extension__({                                                                                                   \
    TEFF_IMPL_WHICHEVER((out)->data, (out)->teff_impl_more.twin, pointer) const teff_impl_data = (pointer);         \
    TEFF_IMPL_EXTENTS(*(out), __VA_ARGS__);                                                                         \
    teff_impl_view_wrap(TEFF_IMPL_VIEW_REF(out), label, teff_impl_data, layout, teff_impl_extents, #out, #pointer); \
  })

/* Makes the owner of a new, zeroed TEFF_HOST array with the label, extents and layout of `model`. */
#define teff_view_mirror(out, model)                                              \
  __extension__({                                                                 \
    TEFF_IMPL_REQUIRE_ALIKE_ELEMENTS(*(out), model);                              \
    TEFF_IMPL_REQUIRE_SAME_RANK(*(out), model);                                   \
    teff_impl_view_mirror(TEFF_IMPL_VIEW_REF(out), TEFF_IMPL_VIEW_REF_TO(model)); \
  })

/* Frees an owner's array as teff_free or teff_free_async does, and leaves any view empty. */
#define teff_view_destroy(view) teff_impl_view_destroy(TEFF_IMPL_VIEW_REF(view))
#define teff_view_destroy_async(view, stream) teff_impl_view_destroy_async(TEFF_IMPL_VIEW_REF(view), stream)

/* Copies between views of equal extents, whatever their layouts, strides, spaces and devices. They may overlap. The
   first follows the default stream's work and is done when it returns; the second may return at once. */
#define teff_deep_copy(destination, source) TEFF_IMPL_DEEP_COPY(destination, source, true, NULL)
#define teff_deep_copy_async(destination, source, stream) TEFF_IMPL_DEEP_COPY(destination, source, false, stream)

/* Sets every element to `value`. May return before the work is done. */
#define teff_view_fill(view, value) TEFF_IMPL_VIEW_FILL("teff_view_fill", view, value, NULL)
#define teff_view_fill_async(view, value, stream) TEFF_IMPL_VIEW_FILL("teff_view_fill_async", view, value, stream)

#define TEFF_IMPL_DEEP_COPY(destination, source, wait, stream)                                                 \
  __extension__({                                                                                              \
    TEFF_IMPL_AUTO teff_impl_to = (destination);                                                               \
    TEFF_IMPL_AUTO teff_impl_from = (source);                                                                  \
    TEFF_IMPL_REQUIRE_WRITABLE(teff_impl_to);                                                                  \
    TEFF_IMPL_REQUIRE_ALIKE_ELEMENTS(teff_impl_to, teff_impl_from);                                            \
    TEFF_IMPL_REQUIRE_SAME_RANK(teff_impl_to, teff_impl_from);                                                 \
    teff_impl_deep_copy(TEFF_IMPL_VIEW_REF(&teff_impl_to), TEFF_IMPL_VIEW_REF(&teff_impl_from), wait, stream); \
  })

#define TEFF_IMPL_VIEW_FILL(call, view, value, stream)                                      \
  __extension__({                                                                           \
    TEFF_IMPL_AUTO teff_impl_to = (view);                                                   \
    TEFF_IMPL_REQUIRE_WRITABLE(teff_impl_to);                                               \
    const __typeof__(*teff_impl_to.data) teff_impl_value = (value);                         \
    teff_impl_view_fill(call, TEFF_IMPL_VIEW_REF(&teff_impl_to), &teff_impl_value, stream); \
  })

teff_status teff_impl_view_create(teff_impl_view_ref out, const char *label, teff_space space, teff_layout layout,
                                  const teff_index *extents);
teff_status teff_impl_view_create_async(teff_impl_view_ref out, const char *label, teff_stream *stream,
                                        teff_layout layout, const teff_index *extents);
teff_status teff_impl_view_wrap(teff_impl_view_ref out, const char *label, const void *data, teff_layout layout,
                                const teff_index *extents, const char *out_text, const char *data_text);
teff_status teff_impl_view_mirror(teff_impl_view_ref out, teff_impl_view_ref model);
teff_status teff_impl_view_destroy(teff_impl_view_ref view);
teff_status teff_impl_view_destroy_async(teff_impl_view_ref view, teff_stream *stream);
teff_status teff_impl_deep_copy(teff_impl_view_ref destination, teff_impl_view_ref source, bool wait,
                                teff_stream *stream);
teff_status teff_impl_view_fill(const char *call, teff_impl_view_ref view, const void *value, teff_stream *stream);

TEFF_IMPL_END_C

#endif
