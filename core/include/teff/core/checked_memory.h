/* What the checked build takes from the places that allocate and copy: the line, and the sizes that the compiler
   knows. <teff/core/memory.h> ends by reading this. */
#ifndef TEFF_CORE_CHECKED_MEMORY_H
#define TEFF_CORE_CHECKED_MEMORY_H

#include <teff/core/memory.h>
#include <teff/core/stream.h>

#ifdef TEFF_CHECKED

TEFF_IMPL_BEGIN_C

/* Adds the place to the name of a new allocation, and returns the pointer, which may be NULL. */
void *teff_impl_note_origin(void *pointer, const char *file, int line);

teff_status teff_impl_check_objects(const char *call, size_t bytes, size_t destination_room, size_t source_room);

TEFF_IMPL_END_C

#define TEFF_IMPL_SIZED static inline __attribute__((always_inline, unused)) teff_status

TEFF_IMPL_SIZED teff_impl_sized_copy(void *to, const void *from, size_t bytes) {
  const teff_status status =
      teff_impl_check_objects("teff_copy", bytes, __builtin_object_size(to, 0), __builtin_object_size(from, 0));
  return status ? status : teff_copy(to, from, bytes);
}

TEFF_IMPL_SIZED teff_impl_sized_copy_async(void *to, const void *from, size_t bytes, teff_stream *stream) {
  const teff_status status =
      teff_impl_check_objects("teff_copy_async", bytes, __builtin_object_size(to, 0), __builtin_object_size(from, 0));
  return status ? status : teff_copy_async(to, from, bytes, stream);
}

#define teff_impl_new(...) teff_impl_note_origin(teff_impl_new(__VA_ARGS__), __FILE__, __LINE__)
#define teff_impl_new_async(...) teff_impl_note_origin(teff_impl_new_async(__VA_ARGS__), __FILE__, __LINE__)
#define teff_copy(...) teff_impl_sized_copy(__VA_ARGS__)
#define teff_copy_async(...) teff_impl_sized_copy_async(__VA_ARGS__)

#endif
#endif
