/* What the MPI suites share. Every rank runs every test. */
#ifndef TEFF_TESTS_RANKS_H
#define TEFF_TESTS_RANKS_H

#include <harness.h>
#include <teff/mpi.h>

TEFF_IMPL_BEGIN_C

/* In MPI_COMM_WORLD. The neighbours are those of a ring. */
extern int rank, ranks, next, previous;

/* What Teff has asked of MPI, seen through the profiling interface. */
extern int messages_sent;
extern const void *watched;
extern bool watched_was_sent;

bool shares_memory_with(int other);

TEFF_IMPL_END_C

/* A new view whose elements say where they are and which rank made them. */
teff_view3_i64 make_block(teff_space space, teff_layout layout, teff_index a, teff_index b, teff_index c);

/* Fails unless `view` holds what make_block gave `maker` at the same indices plus `offset`. */
void check_block(teff_view3_i64 view, int maker, const teff_index offset[3], const char *file, int line);
#define assert_block(view, maker, ...) check_block(view, maker, (const teff_index[3]){__VA_ARGS__}, __FILE__, __LINE__)

#endif
