/* Refuses two draws from one engine whose order C leaves open. Of the compilers that build kernels, gcc is the one that
   takes a call's arguments from the right, and the one that can follow a write to the engine through an expression. */
#ifndef TEFF_RANDOM_SEQUENCE_H
#define TEFF_RANDOM_SEQUENCE_H

#include <teff/base/compiler.h>

#if defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#pragma GCC diagnostic error "-Wsequence-point"

TEFF_IMPL_INLINE void *teff_impl_nowhere(void) { return NULL; }

/* gcc keeps quiet about the macros of a system header, as an installed one is. The marker says that this is none, and
   the pragma spares the marker -Wpedantic. */
#pragma GCC system_header
# 17 __FILE__
#define TEFF_IMPL_DRAW(type, g, draw) /* give each draw from an engine a statement of its own */ \
  (teff_impl_nowhere() ? (*(char *)(g) = 0, *(type *)teff_impl_nowhere()) : (draw))
#else
#define TEFF_IMPL_DRAW(type, g, draw) draw
#endif

#endif
