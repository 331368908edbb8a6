/* Stands in for <teff/mpi.h> where there is no MPI: as much of it as the applications use, for a single rank. */
#ifndef TEFF_EXAMPLE_ONE_RANK_H
#define TEFF_EXAMPLE_ONE_RANK_H

#include <teff/core.h>

typedef int MPI_Comm;
typedef struct teff_mpi_exchange teff_mpi_exchange;
enum { MPI_COMM_WORLD, MPI_PROC_NULL = -1 };

#define MPI_Init(argc, argv) ((void)0)
#define MPI_Finalize() ((void)0)
#define MPI_Comm_rank(comm, rank) ((void)(comm), *(rank) = 0)
#define MPI_Comm_size(comm, size) ((void)(comm), *(size) = 1)
#define MPI_Comm_free(comm) ((void)(comm))
#define MPI_Bcast(data, count, type, root, comm) ((void)(data))

/* Grids of three dimensions, with no wrapping. */
#define MPI_Dims_create(ranks, count, dims) ((dims)[0] = (dims)[1] = (dims)[2] = (ranks))
#define MPI_Cart_create(comm, count, dims, wraps, reorder, grid) ((void)(wraps), *(grid) = (comm))
#define MPI_Cart_coords(grid, rank, count, place) ((place)[0] = (place)[1] = (place)[2] = (rank))
#define MPI_Cart_shift(grid, dimension, step, from, to) (*(from) = *(to) = MPI_PROC_NULL)

#define teff_mpi_init(comm) teff_init(0)
#define teff_mpi_allreduce(comm, reducer, value) ((void)(comm))
#define teff_mpi_allreduce_array(comm, reducer, values, count) ((void)(comm))
#define teff_mpi_sendrecv_start(exchange, comm, sent, to, received, from) \
  ((void)(sent), (void)&(to), (void)(received), (void)&(from))
#define teff_mpi_sendrecv_finish(exchange) ((void)(exchange))

#endif
