/* Allocation in the four memory spaces, copies and fills. */
#ifndef TEFF_CORE_MEMORY_H
#define TEFF_CORE_MEMORY_H

#include <teff/base/config.h>
#include <teff/core/stream.h>

TEFF_IMPL_BEGIN_C

/* Where an allocation lives, and so who may touch it. */
typedef enum teff_space {
  TEFF_DEVICE = 0, /* kernels only */
  TEFF_HOST = 1,   /* host code only */
  TEFF_PINNED = 2, /* host memory that copies quickly, and that kernels reach over the bus */
  TEFF_MANAGED = 3 /* both, moved on demand; host code touches it only after a wait */
} teff_space;

/* `count` zeroed elements, aligned to 64 bytes, or NULL on failure. A count of 0 gives a pointer that can be freed. */
#define TEFF_NEW(type, count, space) ((__typeof__(type) *)teff_impl_new("TEFF_NEW", count, sizeof(type), space, true))

/* As TEFF_NEW, without the zeroing. */
#define TEFF_NEW_UNINIT(type, count, space) \
  ((__typeof__(type) *)teff_impl_new("TEFF_NEW_UNINIT", count, sizeof(type), space, false))

/* Waits for all work, then frees what TEFF_NEW returned. NULL does nothing. Safe after teff_finalize. */
teff_status teff_free(const void *pointer);

/* A temporary: TEFF_DEVICE memory from a pool, for the work that the stream is given from now on. Neither waits. */
#define TEFF_NEW_ASYNC(type, count, stream) \
  ((__typeof__(type) *)teff_impl_new_async("TEFF_NEW_ASYNC", count, sizeof(type), true, stream))
#define TEFF_NEW_UNINIT_ASYNC(type, count, stream) \
  ((__typeof__(type) *)teff_impl_new_async("TEFF_NEW_UNINIT_ASYNC", count, sizeof(type), false, stream))

/* Gives a temporary back once the work that the stream has been given so far is done, and does not wait. Other memory
   is freed as by teff_free. */
teff_status teff_free_async(const void *pointer, teff_stream *stream);

/* Frees what the pool keeps for later temporaries, sorts, reductions and messages, once they are done with it. */
void teff_release_workspace(void);

/* Copies between any two spaces, or memory that Teff did not allocate, after earlier work and before returning. The
   two regions must not overlap. */
teff_status teff_copy(void *destination, const void *source, size_t bytes);

/* Sets `count` elements, of any type and in any space, to `value`. May return before the work is done. */
#define teff_fill(pointer, value, count) TEFF_IMPL_FILL("teff_fill", pointer, value, count, NULL)
#define teff_fill_async(pointer, value, count, stream) TEFF_IMPL_FILL("teff_fill_async", pointer, value, count, stream)

#define TEFF_IMPL_FILL(call, pointer, value, count, stream)                                 \
  __extension__({                                                                           \
    const __typeof__(*(pointer)) teff_impl_value = (value);                                 \
    teff_impl_fill(call, pointer, &teff_impl_value, sizeof teff_impl_value, count, stream); \
  })

/* Or gcc would warn that a call reads the new memory that its first argument points to. Where the call is defined,
   the mark would bring on the same warning. */
#if __GNUC__ >= 11 && !defined(__clang__) && !defined(__CUDACC__) && !defined(TEFF_IMPL_DEFINES_UNREAD)
#define TEFF_IMPL_UNREAD __attribute__((access(none, 1)))
#else
#define TEFF_IMPL_UNREAD
#endif

/* Names the allocation, or block of the managed heap, that `pointer` lies in, for profiles, traces and the checked
   build's messages. The name is formatted as by printf, and cut to 47 bytes. Any other pointer is passed over. */
teff_status teff_label(const void *pointer, const char *format, ...) TEFF_IMPL_UNREAD
    __attribute__((format(printf, 2, 3)));

/* `call` names the caller in error messages. */
void *teff_impl_new(const char *call, teff_index count, size_t size, teff_space space, bool zeroed);
void *teff_impl_new_async(const char *call, teff_index count, size_t size, bool zeroed, teff_stream *stream);
teff_status teff_impl_fill(const char *call, void *pointer, const void *value, size_t size, teff_index count,
                           teff_stream *handle);

TEFF_IMPL_END_C

#ifdef TEFF_CHECKED
#include <teff/core/checked_memory.h>
#endif

#endif
