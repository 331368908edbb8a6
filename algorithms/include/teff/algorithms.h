/* Sorting, searching, compaction, binning, scatter-add and hash maps. */
#ifndef TEFF_ALGORITHMS_H
#define TEFF_ALGORITHMS_H

#include <teff/algorithms/bin.h>
#include <teff/algorithms/compact.h>
#include <teff/algorithms/map.h>
#include <teff/algorithms/scatter.h>
#include <teff/algorithms/search.h>
#include <teff/algorithms/select.h>
#include <teff/algorithms/sort.h>
#include <teff/algorithms/sort_segments.h>

#endif
