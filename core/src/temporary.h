/* Memory that is allocated and freed in a stream's order. */
#ifndef TEFF_CORE_SRC_TEMPORARY_H
#define TEFF_CORE_SRC_TEMPORARY_H

#include <teff/core/loan.h>

typedef struct teff_impl_temporary {
  char *memory;
  size_t bytes;
  teff_impl_loan *loan; /* NULL in the checked build, where each has guards of its own */

  /* A graph keeps those that its step both makes and frees. These change under the core's lock. */
  struct teff_impl_graph *graph;
  struct teff_impl_temporary *next;
  bool live, used; /* at this point of the recording, and at any */

  /* One that a step leaves to the program is on that graph's other list, so that its end stops the graph. */
  struct teff_impl_graph *maker;
} teff_impl_temporary;

/* As teff_impl_new_async, with the status. */
teff_status teff_impl_make_temporary(const char *call, const char *label, teff_index count, size_t size, bool zeroed,
                                     teff_stream *handle, void **memory);

/* As teff_free_async. *gone says whether the memory was freed, which it may be in spite of an error. */
teff_status teff_impl_free_async(const char *call, const void *pointer, teff_stream *handle, bool *gone);

/* The same for a temporary that the stream may free. */
teff_status teff_impl_free_temporary(const char *call, const void *pointer, teff_impl_stream *stream, bool *gone);

/* Undoes the making of one, for a call that fails. This records nothing, and so cannot fail itself. */
void teff_impl_abandon_temporary(const void *memory, teff_impl_stream *stream);

/* Frees one that is not registered. Only the work that `stream` has been given may still use it; with NULL, none. */
void teff_impl_end_temporary(teff_impl_temporary *temporary, teff_impl_stream *stream);

/* A recording begins with the first, and ends with the second: the temporaries that its step has not freed are then the
   program's, and those that it no longer makes are the pool's. With nothing in between, the graph lets go of all. */
void teff_impl_reset_temporaries(struct teff_impl_graph *graph);
void teff_impl_settle_temporaries(struct teff_impl_graph *graph, teff_impl_stream *stream);

#endif
