/* Teff across MPI ranks: a device for each, reductions with the same bits on all, and exchanges of views. Link
   Teff::mpi. Every call is for host code and evaluates its arguments once; docs/reference/mpi.md has the rules. */
#ifndef TEFF_MPI_H
#define TEFF_MPI_H

#include <teff/core.h>

#include <mpi.h>

TEFF_IMPL_BEGIN_C

/* Collective. Gives each rank on a node its own device, or shares them out evenly if there are too few, and gives Teff
   a private copy of the communicator. Later calls keep the first one's device. Each counts as a teff_init. */
teff_status teff_mpi_init(MPI_Comm comm);

/* Collective. teff_mpi_allreduce(comm, reducer, &value) joins the ranks' host values in rank order, by a tree that
   depends on their number alone, and gives every rank the result. */
#define teff_mpi_allreduce(comm, reducer, value) TEFF_IMPL_ALLREDUCE(teff_impl_mpi_allreduce, comm, reducer, value)

/* The same for each of `count` values, in any space. It follows the default stream's work. */
#define teff_mpi_allreduce_array(comm, reducer, values, count) \
  TEFF_IMPL_ALLREDUCE(teff_impl_mpi_allreduce_array, comm, reducer, values, count)

/* Sends one view to rank `to`, and fills the other with what rank `from` sends, after the default stream's work and
   before returning. The views may have any strides and spaces, and may overlap. One whose rank is MPI_PROC_NULL is
   ignored. Extents that differ between a sender and its receiver are an error on both. */
#define teff_mpi_sendrecv(comm, send_view, to, receive_view, from) \
  TEFF_IMPL_SENDRECV(teff_impl_mpi_sendrecv, send_view, receive_view, comm, to, from)

/* An exchange that has been started, and not finished. */
typedef struct teff_mpi_exchange teff_mpi_exchange;

/* The first half of teff_mpi_sendrecv, which waits for no other rank. Until the exchange is finished, the send view
   must stay as it is, and the receive view must not be touched. Finish it even if this call fails. It keeps
   to the stream that was the default here. */
#define teff_mpi_sendrecv_start(exchange, comm, send_view, to, receive_view, from) \
  TEFF_IMPL_SENDRECV(teff_impl_mpi_sendrecv_start, send_view, receive_view, exchange, comm, to, from)

/* Waits for the exchange, and sets the handle to NULL. A NULL handle does nothing. */
teff_status teff_mpi_sendrecv_finish(teff_mpi_exchange **exchange);

/* Whether MPI gets pointers to TEFF_DEVICE memory; if not, it is staged through pinned memory. Ask after MPI_Init. */
bool teff_mpi_gpu_aware(void);

#define TEFF_IMPL_ALLREDUCE(function, comm, reducer, ...)                                                           \
  __extension__({                                                                                                   \
    TEFF_IMPL_REQUIRE_FOLDED(reducer, __VA_ARGS__, );                                                               \
    function(comm, TEFF_IMPL_REDUCER_NAME(reducer), TEFF_IMPL_JOIN(reducer), sizeof(TEFF_IMPL_VALUE_TYPE(reducer)), \
             __VA_ARGS__);                                                                                          \
  })

#define TEFF_IMPL_REQUIRE_FOLDED(reducer, pointer, ...) \
  TEFF_IMPL_REQUIRE_POINTER_TO(TEFF_IMPL_FOLDED_TYPE(reducer, pointer), pointer)
#define TEFF_IMPL_REQUIRE_POINTER_TO(T, pointer)                                        \
  TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_SAME_TYPE(__typeof__(1 ? (T *)0 : (pointer)), T *), \
                          "the value must have the reducer's type")

#define TEFF_IMPL_SENDRECV(function, send_view, receive_view, ...)                                       \
  __extension__({                                                                                        \
    TEFF_IMPL_AUTO teff_impl_sent = (send_view);                                                         \
    TEFF_IMPL_AUTO teff_impl_received = (receive_view);                                                  \
    TEFF_IMPL_REQUIRE_WRITABLE(teff_impl_received);                                                      \
    function(TEFF_IMPL_VIEW_REF(&teff_impl_sent), TEFF_IMPL_VIEW_REF(&teff_impl_received), __VA_ARGS__); \
  })

typedef void (*teff_impl_mpi_join)(void *into, const void *later);

teff_status teff_impl_mpi_allreduce(MPI_Comm comm, const char *reducer, teff_impl_mpi_join join, size_t size,
                                    void *value);
teff_status teff_impl_mpi_allreduce_array(MPI_Comm comm, const char *reducer, teff_impl_mpi_join join, size_t size,
                                          void *values, teff_index count);
teff_status teff_impl_mpi_sendrecv(teff_impl_view_ref sent, teff_impl_view_ref received, MPI_Comm comm, int to,
                                   int from);
teff_status teff_impl_mpi_sendrecv_start(teff_impl_view_ref sent, teff_impl_view_ref received,
                                         teff_mpi_exchange **exchange, MPI_Comm comm, int to, int from);

TEFF_IMPL_END_C

#endif
