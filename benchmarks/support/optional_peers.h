/* A peer's job, or NULL where the build lacks that peer. The WITH_ forms make a call only where it has the peer. */
#ifndef TEFF_BENCHMARKS_OPTIONAL_PEERS_H
#define TEFF_BENCHMARKS_OPTIONAL_PEERS_H

#include <teff/base/config.h>

#if defined(TEFF_BACKEND_OPENMP) || defined(BENCH_CUDA)
#define BY_HAND(job) job
#else
#define BY_HAND(job) NULL
#endif

#ifdef BENCH_CUDA
#define IN_CUDA(job) job
#define WITH_CUDA(call) call
#else
#define IN_CUDA(job) NULL
#define WITH_CUDA(call) (void)0
#endif

#ifdef BENCH_KOKKOS
#define IN_KOKKOS(job) job
#define WITH_KOKKOS(call) call
#else
#define IN_KOKKOS(job) NULL
#define WITH_KOKKOS(call) (void)0
#endif

#endif
