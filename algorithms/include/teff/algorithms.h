/* Sorting, searching and compaction. */
#ifndef TEFF_ALGORITHMS_H
#define TEFF_ALGORITHMS_H

#include <teff/algorithms/compact.h>
#include <teff/algorithms/scatter.h>
#include <teff/algorithms/search.h>
#include <teff/algorithms/sort.h>

#endif
