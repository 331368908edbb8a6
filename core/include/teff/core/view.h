/* Making, destroying, copying and filling views. Each call is for host code, evaluates its arguments once, and is an
   expression of type teff_status; docs/reference/views.md has the rules. */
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

/* teff_view_create(&view, label, space, layout, extents...) makes the owner of a new, zeroed array. Here and below,
   an offset view takes a teff_range in place of each extent. */
#define teff_view_create(out, label, space, layout, ...)                                    \
  __extension__({                                                                           \
    TEFF_IMPL_BOUNDS(*(out), __VA_ARGS__);                                                  \
    teff_impl_view_create(TEFF_IMPL_VIEW_REF(out), label, space, layout, teff_impl_bounds); \
  })

/* teff_view_create_async(&view, label, stream, layout, extents...) does the same with a temporary. */
#define teff_view_create_async(out, label, stream, layout, ...)                                    \
  __extension__({                                                                                  \
    TEFF_IMPL_BOUNDS(*(out), __VA_ARGS__);                                                         \
    teff_impl_view_create_async(TEFF_IMPL_VIEW_REF(out), label, stream, layout, teff_impl_bounds); \
  })

/* teff_view_wrap(&view, label, pointer, layout, extents...) views memory that stays the caller's. An owner that wraps
   its own `data`, to take another shape, stays the owner. */
#define teff_view_wrap(out, label, pointer, layout, ...)                                                           \
  __extension__({                                                                                                  \
    TEFF_IMPL_WHICHEVER((out)->data, (out)->teff_impl_more.twin, pointer) const teff_impl_data = (pointer);        \
    TEFF_IMPL_BOUNDS(*(out), __VA_ARGS__);                                                                         \
    teff_impl_view_wrap(TEFF_IMPL_VIEW_REF(out), label, teff_impl_data, layout, teff_impl_bounds, #out, #pointer); \
  })

/* teff_view_resize(&view, extents...) moves an owner to a new array in its space, and frees the old one as teff_free
   does. Each index that both have keeps its element, and the others are zero. */
#define teff_view_resize(view, ...) TEFF_IMPL_VIEW_RESIZE(view, true, NULL, __VA_ARGS__)

/* The same for a TEFF_DEVICE view, with a temporary and teff_free_async. */
#define teff_view_resize_async(view, stream, ...) TEFF_IMPL_VIEW_RESIZE(view, false, stream, __VA_ARGS__)

/* Makes the owner of a new, zeroed TEFF_HOST array with the label, indices and layout of `model`. */
#define teff_view_mirror(out, model) TEFF_IMPL_VIEW_MIRROR("teff_view_mirror", out, model, false)

/* As teff_view_mirror, but where host code can reach the model's elements it views those, and owns nothing. */
#define teff_view_mirror_or_share(out, model) \
  TEFF_IMPL_VIEW_MIRROR("teff_view_mirror_or_share", out, model, TEFF_IMPL_MAY_SHARE(*(out), model))

/* Frees an owner's array as teff_free or teff_free_async does, and leaves any view empty. */
#define teff_view_destroy(view) teff_impl_view_destroy(TEFF_IMPL_VIEW_REF(view))
#define teff_view_destroy_async(view, stream) teff_impl_view_destroy_async(TEFF_IMPL_VIEW_REF(view), stream)

/* Copies between views of equal extents, whatever their first indices, layouts, strides, spaces and devices. They may
   overlap. The first follows the default stream's work and is done when it returns; the second may return at once. */
#define teff_deep_copy(destination, source) TEFF_IMPL_DEEP_COPY(destination, source, true, NULL)
#define teff_deep_copy_async(destination, source, stream) TEFF_IMPL_DEEP_COPY(destination, source, false, stream)

/* Sets every element to `value`. May return before the work is done. */
#define teff_view_fill(view, value) TEFF_IMPL_VIEW_FILL("teff_view_fill", view, value, NULL)
#define teff_view_fill_async(view, value, stream) TEFF_IMPL_VIEW_FILL("teff_view_fill_async", view, value, stream)

#define TEFF_IMPL_VIEW_RESIZE(view, wait, stream, ...)                               \
  __extension__({                                                                    \
    TEFF_IMPL_REQUIRE_WRITABLE(*(view));                                             \
    TEFF_IMPL_BOUNDS(*(view), __VA_ARGS__);                                          \
    teff_impl_view_resize(TEFF_IMPL_VIEW_REF(view), teff_impl_bounds, wait, stream); \
  })

#define TEFF_IMPL_VIEW_MIRROR(call, out, model, may_share)                                         \
  __extension__({                                                                                  \
    TEFF_IMPL_REQUIRE_ALIKE_ELEMENTS(*(out), model);                                               \
    TEFF_IMPL_REQUIRE_SAME_RANK(*(out), model);                                                    \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_IS_OFFSET(*(out)) || !TEFF_IMPL_IS_OFFSET(model),            \
                            "an offset view's mirror is an offset view");                          \
    teff_impl_view_mirror(call, TEFF_IMPL_VIEW_REF(out), TEFF_IMPL_VIEW_REF_TO(model), may_share); \
  })

/* Sharing must neither drop const nor give an element two types. */
#define TEFF_IMPL_MAY_SHARE(out, model)                                           \
  (TEFF_IMPL_SAME_TYPE(TEFF_IMPL_CONST_DATA(out), TEFF_IMPL_CONST_DATA(model)) && \
   (TEFF_IMPL_READ_ONLY(out) || !TEFF_IMPL_READ_ONLY(model)))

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
                                  const void *bounds);
teff_status teff_impl_view_create_async(teff_impl_view_ref out, const char *label, teff_stream *stream,
                                        teff_layout layout, const void *bounds);
teff_status teff_impl_view_wrap(teff_impl_view_ref out, const char *label, const void *data, teff_layout layout,
                                const void *bounds, const char *out_text, const char *data_text);
teff_status teff_impl_view_resize(teff_impl_view_ref view, const void *bounds, bool wait, teff_stream *handle);
teff_status teff_impl_view_mirror(const char *call, teff_impl_view_ref out, teff_impl_view_ref model, bool may_share);
teff_status teff_impl_view_destroy(teff_impl_view_ref view);
teff_status teff_impl_view_destroy_async(teff_impl_view_ref view, teff_stream *stream);
teff_status teff_impl_deep_copy(teff_impl_view_ref destination, teff_impl_view_ref source, bool wait,
                                teff_stream *stream);
teff_status teff_impl_view_fill(const char *call, teff_impl_view_ref view, const void *value, teff_stream *handle);

TEFF_IMPL_END_C

#endif
